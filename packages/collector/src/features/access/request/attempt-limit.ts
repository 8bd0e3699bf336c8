import { isIPv6 } from 'node:net';
import { LRUCache } from 'lru-cache';

const MAX_FAILURES = 10;
const WINDOW_MS = 60_000;
const MAX_NETWORKS = 10_000;

/** One IPv6 client has a whole /64 to choose its address from. */
function networkOf(address: string): string {
  if (!isIPv6(address)) return address;
  if (address.includes('.')) return address.slice(address.lastIndexOf(':') + 1);
  const [head = [], tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16))
    .join(':');
}

/** Counts each address's failed attempts on this collector, for a minute from the first. */
export class AttemptLimit {
  readonly #windows = new LRUCache<string, { failures: number; endMs: number }>({ max: MAX_NETWORKS });

  /** 0 while the address may try. */
  waitSeconds(address: string): number {
    const window = this.#windows.get(networkOf(address));
    if (!window || window.failures < MAX_FAILURES) return 0;
    return Math.max(0, Math.ceil((window.endMs - performance.now()) / 1000));
  }

  /** Counts an attempt before its result is known, so that many at once cannot pass the limit. Call the result if it succeeds. */
  count(address: string): () => void {
    const network = networkOf(address);
    const known = this.#windows.get(network);
    const nowMs = performance.now();
    const window = known && known.endMs > nowMs ? known : { failures: 0, endMs: nowMs + WINDOW_MS };
    window.failures += 1;
    this.#windows.set(network, window);
    return () => {
      window.failures -= 1;
    };
  }
}
