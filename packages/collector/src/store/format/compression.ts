import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';

const LEVEL = 1;
/** Room for most traces, and small enough to come from Node's pool of buffers. */
const SMALL_OUTPUT_BYTES = 4000;

export function compress(bytes: Buffer): Buffer {
  // Told the size, zstd sets up tables to fit it, which is most of the cost for a small input.
  return zstdCompressSync(bytes, {
    pledgedSrcSize: bytes.length,
    chunkSize: Math.max(SMALL_OUTPUT_BYTES, bytes.length >> 3),
    params: { [constants.ZSTD_c_compressionLevel]: LEVEL },
  });
}

export function decompress(body: Uint8Array): string {
  return zstdDecompressSync(body).toString();
}
