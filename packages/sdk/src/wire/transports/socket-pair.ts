import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';

/** Two ends that do what an HTTP client and server ask of a socket. */
export function socketPair(): [Socket, Duplex] {
  const [near, far] = process.getBuiltinModule('node:stream').duplexPair();
  let timer: NodeJS.Timeout | undefined;
  const { push } = near;
  const unchanged = (): Duplex => near;
  Object.assign(
    near,
    { setNoDelay: unchanged, setKeepAlive: unchanged, ref: unchanged, unref: unchanged },
    {
      push(chunk: unknown): boolean {
        timer?.refresh();
        return push.call(near, chunk);
      },
      setTimeout(idleMs: number, onTimeout?: () => void): Duplex {
        clearTimeout(timer);
        timer = idleMs > 0 ? setTimeout(() => near.emit('timeout'), idleMs).unref() : undefined;
        return onTimeout ? near.once('timeout', onTimeout) : near;
      },
    },
  );
  near.once('close', () => {
    clearTimeout(timer);
    far.destroy();
  });
  // What was written before must still be read.
  far.once('close', () => near.push(null));
  return [near as Socket, far];
}
