import type { Api, ApiError } from '@navlog/collector/api';
import { signal } from '@preact/signals';
import { hc } from 'hono/client';
import { t } from './strings.ts';
import { pageUrl, type Query, setParams } from './urls.ts';

/** Set by any answer of 401, upon which the shell shows the sign-in slot. */
export const signedOut = signal(false);

/** `status` is 0 when no answer came. The message is fit to show. */
export class RequestError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

async function send(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(() => undefined);
  if (!response || (response.ok && isWebPage(response))) throw new RequestError(0, t.unreachable);
  if (response.ok) return response;
  if (response.status === 401) signedOut.value = true;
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
