import type { IncomingMessage } from 'node:http';
import { decoderOf } from '@navlog/sdk/relay';
import { Refusal } from './refusal.ts';

/** Providers take up to 50 MB in a request. */
const MAX_BODY_BYTES = 64 * 1024 * 1024;

const tooLarge = (): Refusal =>
  new Refusal(413, 'body-too-large', `A model call may have at most ${MAX_BODY_BYTES / 2 ** 20} MiB.`);

/** The body of a model call, uncompressed. */
export function readBody(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (Number(request.headers['content-length']) > MAX_BODY_BYTES) throw tooLarge();
    const encoding = request.headers['content-encoding'] ?? 'identity';
    const decoder = decoderOf(encoding);
    if (!decoder && encoding !== 'identity')
      throw new Refusal(415, 'unknown-encoding', 'A body may be compressed with gzip, deflate, br or zstd.');
    const source = decoder ? request.pipe(decoder) : request;
    const chunks: Buffer[] = [];
    let bytes = 0;
    const keep = (chunk: Buffer): void => {
      bytes += chunk.length;
      if (bytes <= MAX_BODY_BYTES) return void chunks.push(chunk);
      source.off('data', keep);
      decoder?.destroy();
      reject(tooLarge());
    };
    source.on('data', keep).once('end', () => resolve(Buffer.concat(chunks.splice(0))));
    request.once('error', reject);
    decoder?.once('error', () => reject(new Refusal(400, 'bad-encoding', `The body is not valid ${encoding}.`)));
  });
}
