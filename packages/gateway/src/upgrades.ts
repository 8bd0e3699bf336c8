import { type IncomingMessage, type RequestListener, type Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';

export const isWebSocket = ({ method, headers }: IncomingMessage): boolean =>
  method === 'GET' && headers.upgrade?.toLowerCase() === 'websocket';

function headOf(firstLine: string, rawHeaders: string[], leftOut?: string): Buffer {
  const lines = rawHeaders.flatMap((name, at) =>
    at % 2 || name.toLowerCase() === leftOut ? [] : `${name}: ${rawHeaders[at + 1]}`,
  );
  return Buffer.from([firstLine, ...lines, '', ''].join('\r\n'), 'latin1');
}

/** Node hands over the bare connection for these requests. They are served like any other. */
export function serveUpgrades(server: Server, serve: RequestListener): void {
  function serveLast(request: IncomingMessage, socket: Socket, head: Buffer): void {
    const response = new ServerResponse(request);
    socket.on('error', () => {}).unshift(head);
    response.shouldKeepAlive = false;
    response.once('finish', () => socket.destroySoon()).assignSocket(socket);
    serve(request, response);
  }
  server.on('connect', serveLast).on('upgrade', (request, socket, head) => {
    if (isWebSocket(request)) return serveLast(request, socket as Socket, head);
    // Java's client offers HTTP/2 with its first request, which is read again without the offer.
    const { method, url, httpVersion, rawHeaders } = request;
    socket.unshift(Buffer.concat([headOf(`${method} ${url} HTTP/${httpVersion}`, rawHeaders, 'upgrade'), head]));
    server.emit('connection', socket);
  });
}

/** Joins the caller to a WebSocket that the upstream has accepted. Resolves when it is over, with a reply for nobody. */
export function tunnel(caller: Duplex, reply: IncomingMessage, upstream: Duplex, head: Buffer): Promise<Response> {
  caller.write(Buffer.concat([headOf('HTTP/1.1 101 Switching Protocols', reply.rawHeaders), head]));
  return new Promise((resolve) =>
    pipeline(caller, upstream, caller, () => {
      caller.destroy();
      resolve(new Response());
    }),
  );
}
