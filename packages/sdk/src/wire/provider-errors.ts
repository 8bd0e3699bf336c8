import { errorText } from '../protocols/fields.ts';
import { parseJson } from '../protocols/json.ts';
import { credentialsOf, type Outgoing } from './outgoing.ts';

const MAX_MESSAGE_LENGTH = 2_000;
/** A shorter one is a placeholder for a local server, and hiding it would garble ordinary words. */
const MIN_CREDENTIAL_LENGTH = 8;
const SECRET_PARAMETER = /key|token|secret|^sig|^code$/i;

export function failureOf(status: number, body: string): Error {
  const [parsed] = [parseJson(body)].flat();
  const message = errorText(Object(parsed).error) ?? errorText(parsed) ?? body;
  return Object.assign(new Error(`${status} ${message}`.trim()), { name: String(status) });
}

/** An error as it may be recorded. */
export function hideCredentials(error: unknown, outgoing: Outgoing): Error {
  const { name = 'Error', message = String(error), cause } = Object(error);
  const text = [message, Object(cause).code].filter(Boolean).join(': ');
  return Object.assign(new Error(withoutCredentials(text, outgoing)), { name });
}

/** Servers quote a key that they reject, whole or by its two ends, and some quote the whole request. */
export function withoutCredentials(message: string, outgoing: Outgoing): string {
  const cookies = outgoing.header('cookie')?.split(';') ?? [];
  const secrets = [
    ...credentialsOf(outgoing),
    ...cookies.map((cookie) => cookie.slice(cookie.indexOf('=') + 1).trim()),
    ...[...outgoing.url.searchParams].flatMap(([name, value]) => (SECRET_PARAMETER.test(name) ? value : [])),
  ].filter(({ length }) => length >= MIN_CREDENTIAL_LENGTH);
  const forms = secrets.flatMap((secret) => [secret, encodeURIComponent(secret)]).sort((a, b) => b.length - a.length);
  const text = forms.reduce((rest, form) => rest.replaceAll(form, '[key]'), message);
  return text.slice(0, MAX_MESSAGE_LENGTH).replace(/[\w-]*\*{4,}[\w-]*/g, '[key]');
}
