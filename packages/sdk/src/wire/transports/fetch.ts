import type { RequestLine, Route } from '../../protocols/routes.ts';
import { currentRuntime } from '../../record/turns/runtime.ts';
import { exchange } from '../exchange.ts';
import { routeToTake } from '../passing.ts';
import { RequestBody } from '../request-body.ts';
import { watchDispatchers } from './dispatcher.ts';
import { isWatched, watched } from './watched.ts';

type Fetch = typeof fetch;
type Input = Parameters<Fetch>[0];

/** A `fetch` that takes model calls to the wire, and leaves all other requests as they are. */
export function watchFetch(original: Fetch): Fetch {
  if (isWatched(original)) return original;
  return watched(original, {
    apply(_, self, args: Parameters<Fetch>) {
      if (!currentRuntime()) return Reflect.apply(original, self, args);
      watchDispatchers();
      const [input, init] = args;
      const given = isRequest(input) ? input : undefined;
      const url = URL.parse(given?.url ?? String(input));
      let headers: Headers | undefined;
      const line: RequestLine = {
        method: (init?.method ?? given?.method ?? 'GET').toUpperCase(),
        path: url?.pathname ?? '',
        header(name) {
          const set = init?.headers ?? given?.headers;
          headers ??= set instanceof Headers ? set : new Headers(set);
          return headers.get(name);
        },
      };
      const route = routeToTake(line);
      if (!url || !route) return Reflect.apply(original, self, args);
      return take((...sent) => Reflect.apply(original, self, sent), args, { ...line, route, url });
    },
  });
}

export function watchGlobalFetch(): void {
  // Reflect, since the property may be frozen. The dispatcher still sees such calls.
  if (typeof globalThis.fetch === 'function') Reflect.set(globalThis, 'fetch', watchFetch(globalThis.fetch));
}

async function take(
  send: Fetch,
  [input, given]: Parameters<Fetch>,
  line: RequestLine & { route: Route; url: URL },
): Promise<Response> {
  const request = isRequest(input) ? input : undefined;
  const signal = given?.signal ?? request?.signal;
  signal?.throwIfAborted();
  let init = given;
  let body: string | Uint8Array = typeof init?.body === 'string' ? init.body : '';
  if (!body && (init?.body ?? request?.body) && !line.route.unreadable) {
    const content = new Response(init?.body ?? request?.body, { headers: init?.headers ?? request?.headers });
    const bytes = await content.arrayBuffer();
    init = { ...init, headers: [...content.headers], body: bytes };
    body = new Uint8Array(bytes);
  }
  const withBody = (changed: string): RequestInit => {
    const headers = [...new Headers(init?.headers ?? request?.headers)].filter(([name]) => name !== 'content-length');
    return { ...init, headers, body: changed };
  };
  return exchange({
    ...line,
    body: new RequestBody(body),
    signal,
    send: (changed) => send(input, changed === undefined ? init : withBody(changed)),
  });
}

/** Not `instanceof`: other builds of `fetch` have a class of their own. */
function isRequest(input: Input): input is Request {
  return typeof input === 'object' && input !== null && 'url' in input;
}
