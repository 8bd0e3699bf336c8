import { subscribe } from 'node:diagnostics_channel';
import { safely } from '../../warn.ts';
import { headerIn, type RawHeaders } from '../raw-http.ts';
import { watchDispatchers } from './dispatcher.ts';
import { refuseEscaped } from './escapes.ts';
import { watchGlobalFetch } from './fetch.ts';
import { watchHttp } from './node-http.ts';

const SUBSCRIBED = Symbol.for('navlog.undici');

interface UndiciRequest {
  method: string;
  path: string;
  headers: RawHeaders;
  /** Set before the request has a connection, it is what the request fails with. */
  error?: Error | undefined;
}

// Clients keep the `fetch` that they find when they are made, which is often before `init`. Until then it does nothing.
watchGlobalFetch();

/** Puts the wire under every HTTP client of the process. Safe to repeat. */
export function watchTransports(): void {
  watchGlobalFetch();
  // Node sets up its dispatcher only when a part of `fetch` is first used.
  void globalThis.Headers;
  watchDispatchers();
  safely('HTTP requests', watchHttp);
  if (Reflect.has(globalThis, SUBSCRIBED)) return;
  Reflect.set(globalThis, SUBSCRIBED, true);
  subscribe('undici:request:create', (message) => safely('a request', () => noticeRequest(Object(message).request)));
}

/** Every dispatcher announces its requests, also one that a client has to itself or that has replaced the global one. */
function noticeRequest(request: UndiciRequest): void {
  watchDispatchers();
  const [path = ''] = request.path.split('?');
  const line = { method: request.method, path, header: (name: string) => headerIn(request.headers, name) };
  request.error ??= refuseEscaped(line, 'a dispatcher of its own');
}
