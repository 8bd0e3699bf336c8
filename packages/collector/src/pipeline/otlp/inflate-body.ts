import { createGunzip, createInflate } from 'node:zlib';
import { ByteReader } from './byte-reader.ts';
import { through, unzstd } from './decompress.ts';
import { MAX_BODY_BYTES, MAX_ZSTD_BLOCKS } from './limits.ts';
import { OtlpError } from './otlp-error.ts';

type Chunks = AsyncIterable<Buffer>;

const options = { chunkSize: 256 * 2 ** 10 };
const INFLATERS = new Map<string, (raw: Chunks) => Chunks>([
  ['gzip', (raw) => through(raw, createGunzip(options))],
  ['deflate', (raw) => through(raw, createInflate(options))],
  ['zstd', (raw) => unzstd(new ByteReader(raw), blockCounter())],
]);

export const COMPRESSIONS = [...INFLATERS.keys()];

export const tooLarge = (): OtlpError =>
  new OtlpError(413, `A request may be ${MAX_BODY_BYTES / 2 ** 20} MiB after inflation. Send smaller batches.`);

/** Empty blocks and frames cost time and add nothing to the size. */
function blockCounter(): () => void {
  let blocks = 0;
  return () => {
    if (++blocks > MAX_ZSTD_BLOCKS) throw new OtlpError(413, `A request may have ${MAX_ZSTD_BLOCKS} zstd blocks.`);
  };
}

/** The chunks of a request's body, inflated. Throws `OtlpError` as soon as they pass the limit, or `reserve` throws. */
export async function inflateBody(raw: Chunks, encoding: string, reserve?: (bytes: number) => void): Promise<Buffer[]> {
  const content = encoding === 'identity' ? raw : INFLATERS.get(encoding)?.(raw);
  if (!content) throw new OtlpError(415, `Content-Encoding must be ${COMPRESSIONS.join(', ')} or absent.`);
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of content) {
      bytes += chunk.length;
      if (bytes > MAX_BODY_BYTES) throw tooLarge();
      reserve?.(chunk.length);
      chunks.push(chunk);
    }
  } catch (error) {
    if (error instanceof OtlpError) throw error;
    throw new OtlpError(400, `The body could not be read as ${encoding}: ${(error as Error).message}`);
  }
  return chunks;
}
