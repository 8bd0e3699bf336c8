import { randomUUID } from 'node:crypto';
import { request as httpRequest, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { toResponse } from '@navlog/sdk/relay';
import { hasBody, pipeBody } from './read-body.ts';
import { Refusal } from './refusal.ts';
import { isWebSocket, tunnel } from './upgrades.ts';

/** They describe one connection, or are meant for the gateway. */
export const OWN_HEADERS =
  /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|http2-settings|alt-svc|host|expect|x-navlog-.*)$/;

/** Marks the requests of this process, so that it knows one that comes back. */
export const VIA = `1.1 navlog-${randomUUID().slice(0, 8)}`;

/** A kept connection that fails this soon was closed before the request came. A later failure may follow paid work. */
const STALE_WITHIN_MS = 1_000;
const STALE_RETRIES = 2;

export interface Sending {
  url: URL;
  request: IncomingMessage;
  /** The start of the caller's path that held the gateway's token. */
  prefix: string;
  signal: AbortSignal;
}

function headersOf({ request, prefix }: Sending, body: Uint8Array | undefined): OutgoingHttpHeaders {
  const headers: OutgoingHttpHeaders = {};
  for (const [name, value] of Object.entries(request.headers)) {
    // A proxy in front, or a client after a redirect, may repeat the path in a header.
    if (!OWN_HEADERS.test(name) && !(prefix && value?.includes(prefix))) headers[name] = value;
  }
  headers.via = headers.via ? `${headers.via}, ${VIA}` : VIA;
  // So any reply can be read, and no compressor holds a stream back.
  headers['accept-encoding'] = 'identity';
  if (isWebSocket(request)) Object.assign(headers, { connection: 'upgrade', upgrade: 'websocket' });
  if (body) {
    delete headers['content-encoding'];
    headers['content-length'] = body.length;
  } else if (request.headers['transfer-encoding']) headers['transfer-encoding'] = 'chunked';
  return headers;
}

/** With no `body`, the caller's own flows on as it comes. Rejects when the upstream gives no answer. */
export function sendUpstream(sending: Sending, body: Uint8Array | undefined, tries = 0): Promise<Response> {
  const { url, request, signal } = sending;
  const isPiped = !body && hasBody(request);
  const sentAtMs = performance.now();
  return new Promise((resolve, reject) => {
    const send = url.protocol === 'https:' ? httpsRequest : httpRequest;
    const sent = send(url, { method: request.method, headers: headersOf(sending, body), signal });
    let isAnswered = false;
    sent.once('response', (reply) => {
      isAnswered = true;
      // These listeners last as long as a stream does.
      body = undefined;
      const { statusCode = 0, statusMessage, rawHeaders } = reply;
      try {
        resolve(toResponse(statusCode, statusMessage, rawHeaders, reply));
      } catch {
        sent.destroy(
          new Refusal(502, 'bad-reply', `The upstream's reply, of status ${statusCode}, is not valid HTTP.`),
        );
      }
    });
    sent.once('upgrade', (reply, socket, head) => {
      if (isWebSocket(request)) return resolve(tunnel(request.socket, reply, socket, head));
      socket.destroy();
      reject(new Refusal(502, 'bad-reply', 'The upstream changed the protocol unasked.'));
    });
    sent.on('error', (error: NodeJS.ErrnoException) => {
      if (signal.aborted || error instanceof Refusal) return reject(error);
      const isStale = sent.reusedSocket && !isAnswered && performance.now() - sentAtMs < STALE_WITHIN_MS;
      if (isStale && !isPiped && tries < STALE_RETRIES) return resolve(sendUpstream(sending, body, tries + 1));
      const message = `The gateway got no answer from ${url.origin} (${error.code ?? error.name}).`;
      reject(new Refusal(502, 'upstream-unreachable', message, true));
    });
    if (isPiped) pipeBody(request, sent);
    else sent.end(body);
  });
}
