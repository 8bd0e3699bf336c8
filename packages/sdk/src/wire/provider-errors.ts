import { errorText } from '../protocols/fields.ts';
import { parseJson } from '../protocols/json.ts';
import { credentialsOf, type Outgoing } from './outgoing.ts';

const MAX_MESSAGE_LENGTH = 2_000;
/** A shorter one is a placeholder for a local server, and hiding it would garble ordinary words. */
const MIN_CREDENTIAL_LENGTH = 8;

export function failureOf(status: number, body: string): Error {
  const [parsed] = [parseJson(body)].flat();
  const message = errorText(Object(parsed).error) ?? errorText(parsed) ?? body;
  return Object.assign(new Error(`${status} ${message}`.trim()), { name: String(status) });
}

/** An error as it may be recorded. Servers quote a key that they reject, whole or by its two ends. */
export function hideCredentials(error: unknown, outgoing: Outgoing): Error {
  const { name = 'Error', message = String(error), cause } = Object(error);
  let text = [message, Object(cause).code].filter(Boolean).join(': ');
  for (const credential of credentialsOf(outgoing)) {
    if (credential.length >= MIN_CREDENTIAL_LENGTH) text = text.replaceAll(credential, '[key]');
  }
  const shown = text.slice(0, MAX_MESSAGE_LENGTH).replace(/[\w-]*\*{4,}[\w-]*/g, '[key]');
  return Object.assign(new Error(shown), { name });
}
