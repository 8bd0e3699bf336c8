import type { IncomingMessage } from 'node:http';
import { pipeline, Readable, type Transform } from 'node:stream';
import { createGunzip, createInflate } from 'node:zlib';
import { MAX_BODY_BYTES } from '../../pipeline/otlp/limits.ts';
import { OtlpError } from '../../pipeline/otlp/otlp-error.ts';

const options = { chunkSize: 256 * 2 ** 10 };
const INFLATERS = new Map<string, () => Transform>([
  ['gzip', () => createGunzip(options)],
  ['deflate', () => createInflate(options)],
]);

const tooLarge = (): OtlpError =>
  new OtlpError(413, `A request may be ${MAX_BODY_BYTES / 2 ** 20} MiB after inflation. Send smaller batches.`);

function inflated(request: IncomingMessage, encoding: string): AsyncIterable<Buffer> {
  const raw = request.iterator();
  if (encoding === 'identity') return raw;
  const inflater = INFLATERS.get(encoding);
  if (!inflater) throw new OtlpError(415, `Content-Encoding must be ${[...INFLATERS.keys()].join(', ')} or absent.`);
  return pipeline(Readable.from(raw), inflater(), () => {});
}

/** Left to the garbage collector, a busy collector's chunks would force a full collection twice a second. */
function release({ buffer, byteLength }: Buffer): void {
  if (byteLength === buffer.byteLength) (buffer as ArrayBuffer).transfer(0);
}

/** Reads and inflates a body, and stops as soon as it passes the limit or `reserve` throws. */
export async function readBody(request: IncomingMessage, reserve: (bytes: number) => void): Promise<Buffer> {
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) throw tooLarge();
  const encoding = request.headers['content-encoding']?.trim().toLowerCase() || 'identity';
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of inflated(request, encoding)) {
      bytes += chunk.length;
      if (bytes > MAX_BODY_BYTES) throw tooLarge();
      reserve(chunk.length);
      chunks.push(chunk);
    }
  } catch (error) {
    if (error instanceof OtlpError) throw error;
    throw new OtlpError(400, `The body could not be read as ${encoding}: ${(error as Error).message}`);
  }
  const body = Buffer.concat(chunks, bytes);
  for (const chunk of chunks) release(chunk);
  return body;
}
