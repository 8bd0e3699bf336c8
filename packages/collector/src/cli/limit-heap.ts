/**
 * On a machine with much memory, V8 keeps 128 MB for new objects and lets the rest grow to four times what is in use.
 * That is most of what a gateway would take, and it is no faster for it.
 */
const HEAP_FLAGS = ['--max-semi-space-size=8', '--heap-growing-percent=15'];

/** Starts this process anew with a smaller heap, since V8 reads its size only once. Call it before anything else is done. */
export function limitHeap(): void {
  const isSized = /semi.space.size/.test(`${process.execArgv} ${process.env.NODE_OPTIONS}`);
  // Windows cannot replace a process, and a channel to a parent would be lost.
  if (isSized || process.platform === 'win32' || process.channel || process.permission) return;
  process.execve?.(
    process.execPath,
    [process.execPath, ...HEAP_FLAGS, ...process.execArgv, ...process.argv.slice(1)],
    process.env,
  );
}
