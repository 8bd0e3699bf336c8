import type { Agent, ClientRequest, IncomingMessage, RequestOptions, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { patch } from '../../integrations/hooking/patch.ts';
import type { RequestLine, Route } from '../../protocols/routes.ts';
import { exchange } from '../exchange.ts';
import { routeToTake } from '../passing.ts';
import { refuseEscaped } from './escapes.ts';
import { headersFor, toResponse } from './raw-http.ts';

const LOCAL = Symbol.for('navlog.localSocket');

/**
 * For clients built on `http.request`, such as axios and node-fetch. A model call gets a socket that leads to a server
 * in memory, which sends it on through the same agent. No port is opened.
 */
export function watchHttp(): void {
  const http = process.getBuiltinModule('node:http');
  if (!('onSocket' in http.ClientRequest.prototype)) {
    watchWithoutSockets();
    return;
  }
  patch<Agent, [ClientRequest, RequestOptions], void>(http.Agent.prototype, 'addRequest', (addRequest) => {
    return function (request, options, ...rest) {
      const route = routeToTake(lineOf(request));
      if (!route || request.hasHeader('upgrade')) return addRequest.call(this, request, options, ...rest);
      const [near, far] = socketPair();
      const answer = (incoming: IncomingMessage, response: ServerResponse): void =>
        void serve(request, { ...options, agent: this }, route, incoming, response).catch((error) =>
          near.destroy(error),
        );
      http.createServer({ requestTimeout: 0, requireHostHeader: false }, answer).emit('connection', far);
      request.onSocket(near.setTimeout(options.timeout ?? 0));
    };
  });
  patch<ClientRequest, [Socket | undefined, Error?], void>(http.ClientRequest.prototype, 'onSocket', (onSocket) => {
    return function (socket, error) {
      const refusal =
        socket && !error && !(LOCAL in socket) ? refuseEscaped(lineOf(this), 'an HTTP agent of its own') : undefined;
      if (refusal) this.destroy(refusal);
      onSocket.call(this, socket, error);
    };
  });
}

/** Older releases of Bun make these requests with no socket to stand in for, so a model call can only be noticed. */
function watchWithoutSockets(): void {
  for (const name of ['node:http', 'node:https']) {
    patch<unknown, unknown[], ClientRequest>(process.getBuiltinModule(name), 'request', (makeRequest) => {
      return function (...args) {
        const request = makeRequest.apply(this, args);
        const refusal = refuseEscaped(lineOf(request), "this runtime's node:http");
        if (refusal) throw refusal;
        return request;
      };
    });
  }
}

function lineOf(request: ClientRequest): RequestLine {
  const [path = ''] = request.path.split('?');
  return { method: request.method, path, header: (name) => request.getHeader(name)?.toString() };
}

async function serve(
  request: ClientRequest,
  options: RequestOptions,
  route: Route,
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const aborter = new AbortController();
  const { signal } = aborter;
  response.once('close', () => response.writableFinished || aborter.abort());
  const bytes = Buffer.concat(await incoming.toArray());
  const url = new URL(request.path, `${request.protocol}//${incoming.headers.host ?? request.host}`);

  const send = (changed?: string): Promise<Response> =>
    new Promise((resolve, reject) => {
      const body = changed === undefined ? bytes : Buffer.from(changed);
      const { protocol, method, path } = request;
      const headers = headersFor(incoming.rawHeaders, body);
      const onReply = (reply: IncomingMessage): void =>
        resolve(toResponse(reply.statusCode ?? 502, reply.statusMessage, reply.rawHeaders, reply));
      const http = process.getBuiltinModule('node:http');
      http
        .request({ ...options, protocol, method, path, headers, signal }, onReply)
        .on('error', reject)
        .end(body);
    });

  const reply = await exchange({ ...lineOf(request), route, url, body: bytes.toString(), signal, send });
  const headers = [...reply.headers].filter(([name]) => !/^(connection|keep-alive|transfer-encoding)$/.test(name));
  response.writeHead(reply.status, reply.statusText, [...headers.flat(), 'connection', 'close']).flushHeaders();
  await process.getBuiltinModule('node:stream/promises').pipeline(reply.body ?? [], response);
}

/** Two ends that do what an HTTP client and server ask of a socket. */
function socketPair(): [Socket, Duplex] {
  const [near, far] = process.getBuiltinModule('node:stream').duplexPair();
  let timer: NodeJS.Timeout | undefined;
  const { push } = near;
  const unchanged = (): Duplex => near;
  Object.assign(
    near,
    { [LOCAL]: true, setNoDelay: unchanged, setKeepAlive: unchanged, ref: unchanged, unref: unchanged },
    {
      push(chunk: unknown): boolean {
        timer?.refresh();
        return push.call(near, chunk);
      },
      setTimeout(idleMs: number, onTimeout?: () => void): Duplex {
        clearTimeout(timer);
        timer = idleMs > 0 ? setTimeout(() => near.emit('timeout'), idleMs).unref() : undefined;
        return onTimeout ? near.once('timeout', onTimeout) : near;
      },
    },
  );
  near.once('close', () => {
    clearTimeout(timer);
    far.destroy();
  });
  // What was written before must still be read.
  far.once('close', () => near.push(null));
  return [near as Socket, far];
}
