import type { IncomingMessage } from 'node:http';
import { inflateBody, tooLarge } from '../../pipeline/otlp/inflate-body.ts';
import { MAX_BODY_BYTES } from '../../pipeline/otlp/limits.ts';

/** Left to the garbage collector, a busy collector's chunks would force a full collection twice a second. */
function release({ buffer, byteLength }: Buffer): void {
  if (byteLength === buffer.byteLength) (buffer as ArrayBuffer).transfer(0);
}

/** Reads and inflates a body, and stops as soon as it passes the limit or `reserve` throws. */
export async function readBody(request: IncomingMessage, reserve: (bytes: number) => void): Promise<Buffer> {
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) throw tooLarge();
  const encoding = request.headers['content-encoding']?.trim().toLowerCase() || 'identity';
  const chunks = await inflateBody(request.iterator(), encoding, reserve);
  const body = Buffer.concat(chunks);
  for (const chunk of chunks) release(chunk);
  return body;
}
