import { pipeline, Readable, type Transform } from 'node:stream';
import { createGunzip, createZstdDecompress } from 'node:zlib';
import { ByteReader, DamagedData } from './byte-reader.ts';

const ZSTD_MAGIC = 0xfd2fb528;
/** The last four bits may be anything. */
const SKIPPABLE_MAGIC = 0x184d2a50;
const RLE_BLOCK = 1;
const SKIP_BYTES = 2 ** 16;

const magicOf = (head: Buffer): number => (head.length < 4 ? 0 : head.readUInt32LE());
const isSkippable = (head: Buffer): boolean => (magicOf(head) & ~0xf) === SKIPPABLE_MAGIC;
export const isZstd = (head: Buffer): boolean => magicOf(head) === ZSTD_MAGIC || isSkippable(head);

export async function* through(source: AsyncIterable<Buffer>, inflater: Transform): AsyncGenerator<Buffer> {
  try {
    yield* pipeline(Readable.from(source), inflater, () => {});
  } catch (error) {
    if (!/^Z(STD)?_/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    // A stream that fails stops giving what it has already made.
    for (let chunk = inflater.read(); chunk !== null; chunk = inflater.read()) yield chunk;
    throw new DamagedData(`the compressed data is damaged (${(error as Error).message})`);
  }
}

/** The bytes of one frame, whose end is found from its headers, as RFC 8878 lays them out. */
async function* frameBytes(reader: ByteReader, onBlock?: () => void): AsyncGenerator<Buffer> {
  const start = await reader.read(5);
  const flags = start.readUInt8(4);
  const isSingleSegment = (flags >> 5) & 1;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : isSingleSegment;
  const dictionaryBytes = (1 << (flags & 3)) >> 1;
  yield Buffer.concat([start, await reader.read(1 - isSingleSegment + dictionaryBytes + sizeBytes)]);
  for (let isLast = false; !isLast; ) {
    onBlock?.();
    const header = await reader.read(3);
    const bits = header.readUIntLE(0, 3);
    isLast = (bits & 1) === 1;
    yield Buffer.concat([header, await reader.read(((bits >> 1) & 3) === RLE_BLOCK ? 1 : bits >> 3)]);
  }
  if (flags & 4) yield await reader.read(4);
}

async function skipFrame(reader: ByteReader, onBlock?: () => void): Promise<void> {
  onBlock?.();
  for (let left = (await reader.read(8)).readUInt32LE(4); left > 0; left -= SKIP_BYTES) {
    onBlock?.();
    await reader.read(Math.min(left, SKIP_BYTES));
  }
}

/** Node's decoder drops what follows the first frame of a chunk, and accepts a frame that is cut off. */
export async function* unzstd(reader: ByteReader, onBlock?: () => void): AsyncGenerator<Buffer> {
  while (!(await reader.atEnd())) {
    const head = await reader.peek(4);
    if (!isZstd(head)) throw new DamagedData('the compressed data is damaged');
    if (isSkippable(head)) {
      await skipFrame(reader, onBlock);
      continue;
    }
    // The failure waits until the decoder has given all that came before it.
    let failure: unknown;
    const frame = async function* (): AsyncGenerator<Buffer> {
      try {
        yield* frameBytes(reader, onBlock);
      } catch (error) {
        failure = error;
      }
    };
    yield* through(frame(), createZstdDecompress());
    if (failure) throw failure;
  }
}

/** The content of a zstd or gzip stream. Any other stream passes as it is. */
export async function* decompress(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const reader = new ByteReader(source);
  const head = await reader.peek(4);
  if (isZstd(head)) yield* unzstd(reader);
  else if (head[0] === 0x1f && head[1] === 0x8b) yield* through(reader.rest(), createGunzip());
  else yield* reader.rest();
}
