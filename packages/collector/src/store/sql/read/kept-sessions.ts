import { getHeapStatistics } from 'node:v8';
import { LRUCache } from 'lru-cache';
import type { TraceRecord } from '../../../model/records.ts';
import type { StagedTurn } from '../../../pipeline/origins/backstage.ts';
import { bytesOfSeries } from '../record/read-records.ts';

const MAX_BYTES = Math.min(getHeapStatistics().heap_size_limit / 6, 96 * 2 ** 20);
/** What another thread or process erases is never given out again, and is gone from memory after this long. */
const KEPT_MS = 10 * 60_000;

export interface OpenTrace {
  /** Changes whenever the stored record, or what other traces have shown about it, does. */
  stamp: string;
  record: TraceRecord;
  /** Once it has been projected. */
  staged?: StagedTurn | null | undefined;
}

/** It serves as the series of its own reads, so a new turn shares its history with those that are kept. */
export interface KeptSession {
  id: string;
  /** By key. */
  traces: Map<number, OpenTrace>;
}

/** The traces of a few sessions, unpacked and projected. Each read checks them against their rows. */
export class KeptSessions {
  /** The cache measures a value only once, so a session is wrapped anew as it grows. */
  readonly #sessions: LRUCache<string, { session: KeptSession }>;
  /** A series stays with its session, even one that has been let go. */
  readonly #ofSeries = new WeakMap<object, KeptSession>();

  constructor(maxSize = Math.floor(MAX_BYTES)) {
    const sizeCalculation = ({ session }: { session: KeptSession }): number => 1 + bytesOfSeries(session);
    this.#sessions = new LRUCache({ maxSize, sizeCalculation, ttl: KEPT_MS, ttlAutopurge: true, noUpdateTTL: true });
  }

  open(id: string, series: object = {}): KeptSession {
    const last = this.#ofSeries.get(series);
    if (last?.id === id) return last;
    const session = this.#sessions.get(id)?.session ?? { id, traces: new Map() };
    if (!this.#sessions.has(id)) this.#sessions.set(id, { session });
    this.#ofSeries.set(series, session);
    return session;
  }

  /** Keeps these too, unless the session was let go meanwhile or has grown too large. */
  add(session: KeptSession, traces: ReadonlyMap<number, OpenTrace>): void {
    const isKept = (): boolean => this.#sessions.peek(session.id)?.session === session;
    if (isKept()) this.#sessions.set(session.id, { session });
    if (isKept()) for (const [key, trace] of traces) session.traces.set(key, trace);
    else session.traces.clear();
  }

  clear(): void {
    this.#sessions.clear();
  }
}
