import type { ClientRequest, IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { RequestLine, Route } from '../../protocols/routes.ts';
import { patch } from '../../support/patch.ts';
import { exchange } from '../exchange.ts';
import { claimPassed, routeToTake } from '../passing.ts';
import { headersFor, toResponse } from '../raw-http.ts';
import { RequestBody } from '../request-body.ts';
import { refuseEscaped } from './escapes.ts';
import { socketPair } from './socket-pair.ts';

/**
 * For clients built on `http.request`, such as axios and node-fetch. When a model call is handed its socket, it gets
 * one that leads to a server in memory, which sends it on over the real one. So any agent, proxy or TLS setting stands.
 */
export function watchHttp(): void {
  const { ClientRequest } = process.getBuiltinModule('node:http');
  if (!('onSocket' in ClientRequest.prototype)) {
    watchWithoutSockets();
    return;
  }
  patch<ClientRequest, [Socket | undefined, Error?], void>(ClientRequest.prototype, 'onSocket', (onSocket) => {
    return function (socket, error) {
      const line = lineOf(this);
      // An agent whose proxy has refused gives a socket that only replays the refusal.
      const isOpen = socket?.writable && !error && !this.destroyed && !claimPassed(line.path);
      const route = isOpen ? routeToTake(line) : undefined;
      if (socket && route && !this.hasHeader('upgrade')) return onSocket.call(this, standIn(this, socket, route));
      const refusal = route && refuseEscaped(line, 'an upgraded connection');
      if (refusal) this.destroy(refusal);
      return onSocket.call(this, socket, error);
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

function standIn(request: ClientRequest, socket: Socket, route: Route): Socket {
  const http = process.getBuiltinModule('node:http');
  const [near, far] = socketPair();
  const aborter = new AbortController();
  const { signal } = aborter;
  let isUsed = false;
  // Connecting may fail while the request is still being judged.
  const ignore = (): void => {};
  socket.on('error', ignore);
  near.once('close', () => isUsed || socket.destroy());

  const send = ({ method, url: path, rawHeaders }: IncomingMessage, body: Uint8Array): Promise<Response> =>
    new Promise((resolve, reject) => {
      if (socket.destroyed) throw socket.errored ?? Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' });
      isUsed = true;
      const options = { method, path, headers: headersFor(rawHeaders, body), signal, createConnection: () => socket };
      const sent = http.request(options, (reply) =>
        resolve(toResponse(reply.statusCode ?? 502, reply.statusMessage, reply.rawHeaders, reply)),
      );
      // So that the socket goes back to its agent afterwards.
      sent.shouldKeepAlive = request.shouldKeepAlive;
      sent.once('socket', () => socket.off('error', ignore).resume());
      sent.on('error', reject).end(body);
    });

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    response.once('close', () => response.writableFinished || aborter.abort());
    const bytes = Buffer.concat(await incoming.toArray());
    const reply = await exchange({
      ...lineOf(request),
      route,
      url: new URL(request.path, `${request.protocol}//${incoming.headers.host ?? request.host}`),
      body: new RequestBody(bytes),
      signal,
      sendsOnce: true,
      send: (changed) => send(incoming, changed === undefined ? bytes : Buffer.from(changed)),
    });
    const headers = [...reply.headers].filter(([name]) => !/^(connection|keep-alive|transfer-encoding)$/.test(name));
    response.writeHead(reply.status, reply.statusText, [...headers.flat(), 'connection', 'close']).flushHeaders();
    await process.getBuiltinModule('node:stream/promises').pipeline(reply.body ?? [], response);
  }

  const server = http.createServer({ requestTimeout: 0, requireHostHeader: false });
  server.on('request', (incoming, response) => serve(incoming, response).catch((error) => near.destroy(error)));
  server.emit('connection', far);
  return near.setTimeout(Reflect.get(request, 'timeout') ?? socket.timeout ?? 0);
}
