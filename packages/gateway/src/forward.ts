import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { finished } from 'node:stream/promises';
import { answer, type Forwarding } from './answer.ts';
import { hasBody } from './read-body.ts';
import { Refusal } from './refusal.ts';
import { OWN_HEADERS } from './upstream.ts';

/** How long a caller that was refused may go on sending. */
const LINGER_MS = 30_000;

/** Serves one request. It never rejects. */
export async function forward(
  forwarding: Forwarding,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const aborter = new AbortController();
  const { signal } = aborter;
  response.once('close', () => response.writableFinished || aborter.abort());
  try {
    const reply = await answer(forwarding, request, response, signal).catch((error) => asRefusal(error).toResponse());
    if (!reply.ok && !request.complete && hasBody(request)) await sendEarly(reply, request, response, signal);
    else await send(reply, response, signal);
    response.end();
  } catch {
    // Only a cut connection tells a client that the reply is not whole.
    response.destroy();
  }
}

function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal(502, 'bad-reply', `The gateway could not pass the reply on: ${Object(error).message}`, true);
}

function writeHead({ status, statusText, headers }: Response, response: ServerResponse): void {
  response.writeHead(status, statusText || undefined, [...headers].filter(([name]) => !OWN_HEADERS.test(name)).flat());
}

async function send(reply: Response, response: ServerResponse, signal: AbortSignal): Promise<void> {
  writeHead(reply, response);
  if (reply.headers.get('content-type')?.startsWith('text/event-stream')) response.flushHeaders();
  for await (const bytes of reply.body ?? []) if (!response.write(bytes)) await once(response, 'drain', { signal });
}

/** Many clients read nothing until they have sent all, and would see only a reset if the connection closed before. */
async function sendEarly(
  reply: Response,
  request: IncomingMessage,
  response: ServerResponse,
  signal: AbortSignal,
): Promise<void> {
  const bytes = await reply.bytes();
  reply.headers.set('content-length', String(bytes.length));
  writeHead(reply, response);
  response.write(bytes);
  await finished(request.unpipe().resume(), { signal: AbortSignal.any([signal, AbortSignal.timeout(LINGER_MS)]) });
}
