import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Period, TurnFilter } from '../../../model/filter.ts';
import { compileFilter, meets } from '../../../model/match-filter.ts';
import type { Owner } from '../../../model/reach.ts';
import { QUARTER_MS, quarterOf } from '../../aggregation.ts';
import type { Database } from '../../database/database.ts';
import { addTrace, type Counts, zeroCounts } from '../derived/buckets.ts';
import { summaryOf } from '../read/summary-of.ts';
import type { Bucket } from './bucket-cache.ts';
import { idKey } from './packed-turns.ts';
import { PAGE_TURNS, readSummaries } from './read-summaries.ts';

/** What one agent did in one environment, in one quarter hour. */
export interface Share extends Owner {
  counts: Counts;
  /** The keys of its turns' sessions. */
  sessions: number[];
}

const MAX_BYTES = 48 * 2 ** 20;
const SHARE_BYTES = 320;

/** The stored totals have no dimensions, so those of each owner are counted when first asked for, and serve every team. */
export class OwnersTotals {
  readonly #db: Database;
  readonly #kept = new LRUCache<number, { version: number; shares: Share[] }>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ shares }) => shares.reduce((sum, { sessions }) => sum + SHARE_BYTES + 8 * sessions.length, 64),
  });

  constructor(db: Database) {
    this.#db = db;
  }

  /** The shares of each of these buckets, which are in time order. Neighbours that are not kept are read together. */
  async *of(buckets: Bucket[]): AsyncGenerator<[startMs: number, shares: Share[]]> {
    const keptOf = ({ start_ms, version }: Bucket): Share[] | undefined => {
      const kept = this.#kept.get(start_ms);
      return kept?.version === version ? kept.shares : undefined;
    };
    let read = new Map<number, Share[]>();
    let readToMs = 0;
    for (const [place, bucket] of buckets.entries()) {
      const { start_ms: fromMs, version } = bucket;
      let shares = keptOf(bucket);
      if (!shares && fromMs >= readToMs) {
        for (let next = place, turns = 0; turns < PAGE_TURNS; next++) {
          const each = buckets[next];
          if (!each || (next > place && keptOf(each))) break;
          turns += each.turns;
          readToMs = each.start_ms + QUARTER_MS;
        }
        read = await this.count({ fromMs, toMs: readToMs });
      }
      if (!shares) {
        shares = read.get(fromMs) ?? [];
        this.#kept.set(fromMs, { version, shares });
      }
      yield [fromMs, shares];
    }
  }

  /** Counts afresh, by the start of each quarter hour. */
  async count({ fromMs, toMs }: Period, filter: TurnFilter = {}): Promise<Map<number, Share[]>> {
    const matcher = compileFilter(filter);
    const byQuarter = new Map<number, Share[]>();
    const known = new Map<string, Share>();
    for await (const rows of readSummaries(this.#db.read, fromMs, toMs)) {
      for (const row of rows) {
        const turn = summaryOf(row);
        if (!turn || !meets(matcher, turn)) continue;
        const { agent, environment } = turn;
        const startMs = quarterOf(turn.startedMs);
        const key = JSON.stringify([startMs, agent, environment]);
        let share = known.get(key);
        if (!share) {
          share = { agent, environment, counts: zeroCounts(), sessions: [] };
          known.set(key, share);
          if (!byQuarter.get(startMs)?.push(share)) byQuarter.set(startMs, [share]);
        }
        addTrace(share.counts, row.span_count, turn);
        share.sessions.push(idKey(row.session_id));
      }
      await setImmediate();
    }
    return byQuarter;
  }
}
