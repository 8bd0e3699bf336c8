import type { Api, ApiError } from '@navlog/collector/api';
import { signal } from '@preact/signals';
import { hc, type InferResponseType, parseResponse } from 'hono/client';
import { language } from '../i18n/language.ts';
import { type CallInit, fetchInTime, isWrite } from './fetch-in-time.ts';
import { forgetSeen } from './forget-seen.ts';
import { recall } from './preferences.ts';
import { t } from './strings.ts';
import { pageUrl, type Query, setParams } from './urls.ts';

export type Me = InferResponseType<ReturnType<typeof createClient>['me']['$get'], 200>;

/** Whom the page shows. Known before any page or slot is drawn, except the sign-in slot. */
export const me = signal<Me | undefined>(undefined);

export async function readMe(): Promise<Me> {
  const caller = await parseResponse(api.me.$get());
  if (me.value?.name && me.value.name !== caller.name) forgetSeen();
  me.value = caller;
  return caller;
}

/** Set when a read is answered with 401, upon which the shell shows the sign-in slot in the page's place. */
export const signedOut = signal(false);

/** Set while the person is asked to sign in over the page, which keeps what they typed. It is called with whether they did. */
export const signInAsked = signal<((didSignIn: boolean) => void) | undefined>(undefined);

let asking: Promise<boolean> | undefined;

export function askToSignIn(): Promise<boolean> {
  asking ??= new Promise((resolve) => {
    signInAsked.value = (didSignIn) => {
      signInAsked.value = undefined;
      asking = undefined;
      resolve(didSignIn);
    };
  });
  return asking;
}

/** `status` is 0 when no answer came. The message is fit to show. */
export class RequestError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** A write names the person on show when it was asked for, and the collector refuses it if another is signed in by now. */
async function send(url: RequestInfo | URL, init: CallInit = {}, shown = me.peek()): Promise<Response> {
  const isSignIn = String(url).endsWith('/sign-in');
  const actsAs = isWrite(init) && !isSignIn ? shown : undefined;
  const headers = new Headers(init.headers);
  headers.set('accept-language', language.value);
  if (actsAs) headers.set('navlog-as', encodeURIComponent((actsAs.name ?? '').toWellFormed()));
  const pass = recall('pass');
  if (pass) headers.set('navlog-pass', pass);
  const response = await fetchInTime(url, { ...init, headers }).catch(() => undefined);
  if (!response || (response.ok && isWebPage(response)))
    throw new RequestError(0, isWrite(init) ? t.unanswered : t.unreachable);
  if (response.ok) return response;
  if (response.status === 401 && !isSignIn) {
    if (init.method === 'GET') signedOut.value = true;
    else if (await askToSignIn()) return send(url, init, shown);
    else throw new RequestError(401, t.notSignedIn);
  }
  if (response.status === 403 && actsAs) await readMe().catch(() => {});
  const refusal: Partial<ApiError> | null = await response.json().catch(() => null);
  throw new RequestError(response.status, refusal?.message ?? t.httpStatus(response.status));
}

/** Such as a proxy's own sign-in page, whose text would otherwise be taken for the answer. */
function isWebPage({ headers }: Response): boolean {
  return /^text\/html/.test(headers.get('content-type') ?? '') && !headers.has('content-disposition');
}

/** Hono's client puts a parameter into the path as it is, and an id may hold `/`, `?`, `#` or `%`. */
function encodingParams<Part extends object>(part: Part): Part {
  return new Proxy(part, {
    get: (target, key) => {
      const next = Reflect.get(target, key);
      return next && encodingParams(next as object);
    },
    apply: (call, self, [args, options]: [{ param?: Record<string, string> }?, unknown?]) => {
      const encoded = Object.entries(args?.param ?? {}).map(([name, value]) => [name, encodeURIComponent(value)]);
      return Reflect.apply(call as () => unknown, self, [{ ...args, param: Object.fromEntries(encoded) }, options]);
    },
  });
}

function createClient(): ReturnType<typeof hc<Api>> {
  const buildSearchParams = (query: Query): URLSearchParams => setParams(new URLSearchParams(), query);
  return encodingParams(hc<Api>(location.origin + pageUrl('api/v1'), { fetch: send, buildSearchParams }));
}

/**
 * The collector's routes. A call rejects with a `RequestError` unless it succeeds, and leaves empty values out of its query.
 * It is marked as pure so that the offline replay, which has no server, can do without it.
 */
export const api = /* @__PURE__ */ createClient();
