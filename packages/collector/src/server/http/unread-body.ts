import { IncomingMessage } from 'node:http';
import { finished } from 'node:stream';
import type { MiddlewareHandler } from 'hono';
import type { ApiEnv } from '../../host/router.ts';

const MAX_DISCARD_BYTES = 256 * 2 ** 20;
const MAX_DISCARD_MS = 30_000;
/** How long an answer waits for the rest of a body, in order to keep the connection. */
const KEEP_MS = 1000;

/** A request whose body a route may stop reading at any point. */
export class LeavableRequest extends IncomingMessage {
  /** Node's own destroys the request when a pipeline that reads it fails, and the connection then hangs. */
  override iterator(): NodeJS.AsyncIterator<Buffer> {
    const chunks = super.iterator({ destroyOnReturn: false });
    const leavable = { next: () => chunks.next(), [Symbol.asyncIterator]: () => leavable };
    return leavable as NodeJS.AsyncIterator<Buffer>;
  }
}

const hasUnreadBody = ({ readableEnded, headers }: IncomingMessage): boolean =>
  !readableEnded && (Number(headers['content-length']) > 0 || 'transfer-encoding' in headers);

/** Reads on and keeps nothing. Resolves to whether the body ended within the limits. */
function discardRest(request: IncomingMessage): Promise<boolean> {
  return new Promise((resolve) => {
    let timer = setTimeout(resolve, MAX_DISCARD_MS, false).unref();
    let bytes = 0;
    finished(request, (error) => {
      clearTimeout(timer);
      resolve(!error);
    });
    // A reader that has left would hold the stream still.
    request.removeAllListeners('readable').removeAllListeners('data');
    request.resume().on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MAX_DISCARD_BYTES) return;
      request.pause();
      clearTimeout(timer);
      timer = setTimeout(resolve, 2 * KEEP_MS, false).unref();
    });
  });
}

/** The client gets all of it at once, but the connection stays until `done`: closing on unread bytes would lose the answer. */
async function lastAnswer(response: Response, done: Promise<unknown>): Promise<Response> {
  const bytes = new Uint8Array(await response.arrayBuffer());
  const headers = new Headers(response.headers);
  headers.set('connection', 'close');
  if (bytes.length === 0) return new Response(null, { status: response.status, headers });
  headers.set('content-length', String(bytes.length));
  const body = new ReadableStream({
    start: (stream) => stream.enqueue(bytes),
    pull: (stream) => done.then(() => stream.close()),
  });
  return new Response(body, { status: response.status, headers });
}

/**
 * Where a route answers before it has read the whole body, lets the client finish sending. The connection is then fit for
 * its next request, or else the answer says that it will close.
 */
export const finishBody: MiddlewareHandler<ApiEnv> = async (c, next) => {
  await next();
  const { incoming } = c.env;
  if (!hasUnreadBody(incoming)) return;
  const discarded = discardRest(incoming);
  const hasEnded = await new Promise((resolve) => {
    const timer = setTimeout(resolve, KEEP_MS, false);
    void discarded.then(resolve).then(() => clearTimeout(timer));
  });
  if (!hasEnded) c.res = await lastAnswer(c.res, discarded);
};
