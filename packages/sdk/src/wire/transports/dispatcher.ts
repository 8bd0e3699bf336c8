import type { Readable } from 'node:stream';
import { exchange } from '../exchange.ts';
import { routeToTake } from '../passing.ts';
import { headerIn, headersFor, type RawHeaders, toResponse } from '../raw-http.ts';
import { RequestBody } from '../request-body.ts';
import { answerHandler, type Handler } from './undici-handler.ts';
import { isWatched, watched } from './watched.ts';

interface Options {
  origin?: string | URL;
  path: string;
  method: string;
  headers?: RawHeaders;
  body?: unknown;
  upgrade?: unknown;
}

interface Dispatcher {
  dispatch(options: Options, handler: Handler): boolean;
  request(options: object): Promise<{ statusCode: number; statusText?: string; headers: RawHeaders; body: Readable }>;
}

/** Where Node's `fetch` and each copy of undici find the global dispatcher: up to version 7, and from 8. */
const SLOTS = [1, 2].map((version) => Symbol.for(`undici.globalDispatcher.${version}`));
/** These go through `dispatch`. Every other method must get the real dispatcher, which may have private fields. */
const DISPATCHING = ['request', 'stream', 'pipeline', 'compose', 'constructor'];

/** Sees the calls of a `fetch` that was taken before it could be wrapped. Call it again after a dispatcher is set. */
export function watchDispatchers(): void {
  for (const slot of SLOTS) {
    const dispatcher: Dispatcher | undefined = Reflect.get(globalThis, slot);
    if (dispatcher && !isWatched(dispatcher)) Reflect.set(globalThis, slot, watchDispatcher(dispatcher));
  }
}

function watchDispatcher(dispatcher: Dispatcher): Dispatcher {
  const dispatch: Dispatcher['dispatch'] = (options, handler) => {
    const url = URL.parse(options.path, options.origin);
    const header = (name: string): string | undefined => headerIn(options.headers, name);
    const line = { method: options.method, path: url?.pathname ?? '', header };
    const route = options.upgrade ? undefined : routeToTake(line);
    if (!url || !route) return dispatcher.dispatch(options, handler);
    void answerHandler(handler, async (signal) => {
      const bytes = new Uint8Array(await new Response(options.body as BodyInit).arrayBuffer());
      const send = async (changed?: string): Promise<Response> => {
        const body = changed === undefined ? bytes : Buffer.from(changed);
        const headers = headersFor(options.headers, body);
        const reply = await dispatcher.request({ ...options, headers, body: body.length > 0 ? body : null, signal });
        return toResponse(reply.statusCode, reply.statusText, reply.headers, reply.body);
      };
      return exchange({ ...line, route, url, body: new RequestBody(bytes), signal, send });
    });
    return true;
  };
  return watched(dispatcher, {
    get(_, key) {
      const value: unknown = key === 'dispatch' ? dispatch : Reflect.get(dispatcher, key);
      return typeof value === 'function' && !DISPATCHING.includes(String(key)) ? value.bind(dispatcher) : value;
    },
  });
}
