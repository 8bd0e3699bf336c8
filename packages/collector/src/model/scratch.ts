/** Above most traces. */
const KEPT_BYTES = 2 ** 18;

/**
 * Makes a source of buffers that all share their memory, so each is good only until the next is asked for. A buffer of
 * its own for every trace costs the allocator and the garbage collector more than filling it does.
 */
export function scratchBuffer(): (minBytes: number) => Buffer {
  let kept: Buffer | undefined;
  return (minBytes) => {
    if (minBytes > KEPT_BYTES) return Buffer.allocUnsafeSlow(minBytes);
    kept ??= Buffer.allocUnsafeSlow(KEPT_BYTES);
    return kept;
  };
}
