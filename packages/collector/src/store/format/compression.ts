import { constants, deflateRawSync, inflateRawSync, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { scratchBuffer } from '../../model/scratch.ts';
import { DICTIONARY } from './dictionary.ts';

/** Up to here deflate still reaches back to the dictionary, which saves a third in twice the time. zstd takes none before Node 22.19. */
const SMALL_INPUT_BYTES = 24_000;
const DEFLATE_LEVEL = 6;
const ZSTD_LEVEL = 1;
/** A small table is quicker to set up. */
const HURRIED = { [constants.ZSTD_c_hashLog]: 11, [constants.ZSTD_c_minMatch]: 7 };
/** Room for most traces, and small enough to come from Node's pool of buffers. */
const SMALL_OUTPUT_BYTES = 4000;
/** No deflate stream that zlib writes begins so. */
const ZSTD_FIRST_BYTE = 0x28;

const MAX_BYTES_PER_UNIT = 3;

const inputBuffer = scratchBuffer();

export function compress(text: string, isHurried = false): Buffer {
  const room = inputBuffer(MAX_BYTES_PER_UNIT * text.length);
  const bytes = room.subarray(0, room.write(text));
  const chunkSize = Math.max(SMALL_OUTPUT_BYTES, bytes.length >> 3);
  if (!isHurried && bytes.length <= SMALL_INPUT_BYTES)
    return deflateRawSync(bytes, { dictionary: DICTIONARY, level: DEFLATE_LEVEL, chunkSize });
  // A message stands in a span and again in the history, at the other end of the chunk.
  const params = {
    [constants.ZSTD_c_compressionLevel]: ZSTD_LEVEL,
    ...(isHurried && bytes.length <= SMALL_INPUT_BYTES && HURRIED),
    [constants.ZSTD_c_enableLongDistanceMatching]: Number(bytes.length > 2 ** 18),
  };
  return zstdCompressSync(bytes, { pledgedSrcSize: bytes.length, chunkSize, params });
}

export function decompress(body: Uint8Array, maxOutputLength?: number): string {
  if (body[0] === ZSTD_FIRST_BYTE) return zstdDecompressSync(body, { maxOutputLength }).toString();
  return inflateRawSync(body, { dictionary: DICTIONARY }).toString();
}
