import { setImmediate as nextTask } from 'node:timers/promises';
import { UserError } from '../../../model/user-error.ts';
import { QUARTER_MS, quarterOf } from '../../aggregation.ts';
import type { Database } from '../../database/database.ts';
import { type Bucket, BucketCache } from './bucket-cache.ts';
import { type PackedTurns, packTurns } from './packed-turns.ts';
import { bucketsWithTurns, PAGE_TURNS, readSummaries } from './read-summaries.ts';
import type { Shapes } from './shapes.ts';

export interface ScanLimits {
  cacheBytes: number;
  /** Counting distinct sessions takes some 60 bytes a turn while it lasts, which this bounds. */
  turns: number;
  labelBytes: number;
}

export interface Scan {
  fromMs: number;
  toMs: number;
  /** It follows sessions, and so takes memory for each turn. */
  isHeavy: boolean;
  /** Ends the scan when nobody waits for it any longer. */
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

const LIMITS: ScanLimits = { cacheBytes: 96 * 2 ** 20, turns: 5_000_000, labelBytes: 96 * 2 ** 20 };
/** Heavy scans of more turns than this run one at a time, so that their memory does not add up. */
const LONG_SCAN_TURNS = 500_000;
const SLICE_MS = 4;
const WARM_SHARE = 0.8;

/** Scans the facts of turns: from memory where a bucket's version is unchanged, and otherwise from the database. */
export class TurnScanner {
  readonly #db: Database;
  readonly #limits: ScanLimits;
  #cache: BucketCache;
  #longScans: Promise<unknown> = Promise.resolve();

  constructor(db: Database, limits: Partial<ScanLimits> = {}) {
    this.#db = db;
    this.#limits = { ...LIMITS, ...limits };
    this.#cache = new BucketCache(this.#limits.cacheBytes);
  }

  get cachedBytes(): number {
    return this.#cache.bytes;
  }

  /** Gives `use` the pages that overlap the period, in time order, and the shapes that they refer to. */
  async scan(
    scan: Scan,
    use: (shapes: Shapes, eachPage: (visit: (page: PackedTurns) => void) => Promise<void>) => Promise<void>,
  ): Promise<void> {
    const buckets = await bucketsWithTurns(this.#db.read, scan.fromMs, scan.toMs);
    const total = buckets.reduce((sum, { turns }) => sum + turns, 0);
    if (scan.isHeavy && total > this.#limits.turns) {
      const [found, limit] = [total, this.#limits.turns].map((count) => count.toLocaleString('en'));
      throw new UserError(`This would count ${found} turns, and the limit is ${limit}. Choose a shorter period.`);
    }
    const run = async (): Promise<void> => {
      // Shapes outlive the buckets that used them, and are only dropped all together.
      if (this.#hasManyShapes()) this.#cache = new BucketCache(this.#limits.cacheBytes);
      const cache = this.#cache;
      let done = 0;
      await use(cache.shapes, (visit) =>
        this.#eachPage(cache, buckets, (page) => {
          if (scan.signal?.aborted) throw new UserError('The request was given up.');
          visit(page);
          done += page.turns;
          scan.onProgress?.(done, total);
        }),
      );
    };
    if (!scan.isHeavy || total <= LONG_SCAN_TURNS) return run();
    const result = this.#longScans.then(run);
    this.#longScans = result.catch(() => {});
    return result;
  }

  /** Loads what is missing of a period, latest first, while there is room and `mayGoOn` allows. */
  async warm(fromMs: number, toMs: number, mayGoOn: () => Promise<boolean>): Promise<void> {
    const cache = this.#cache;
    const buckets = await bucketsWithTurns(this.#db.read, fromMs, toMs);
    for (const run of [...runsOf(buckets, cache)].reverse()) {
      if (cache.bytes > this.#limits.cacheBytes * WARM_SHARE || this.#hasManyShapes()) return;
      if (cache.get(run[0]) && run.length === 1) continue;
      for await (const _page of this.#load(cache, run)) if (!(await mayGoOn())) return;
    }
  }

  #hasManyShapes(): boolean {
    return this.#cache.shapes.bytes > this.#limits.labelBytes / 4;
  }

  async #eachPage(cache: BucketCache, buckets: Bucket[], use: (page: PackedTurns) => void): Promise<void> {
    let sliceEndsMs = performance.now() + SLICE_MS;
    for (const run of runsOf(buckets, cache)) {
      const cached = cache.get(run[0]);
      if (!cached) for await (const page of this.#load(cache, run)) use(page);
      for (const page of cached ?? []) {
        use(page);
        if (performance.now() < sliceEndsMs) continue;
        await nextTask();
        sliceEndsMs = performance.now() + SLICE_MS;
      }
    }
  }

  /** Rows are read after the versions that they are kept under, so a write in between only causes another load. */
  async *#load(cache: BucketCache, run: Run): AsyncGenerator<PackedTurns> {
    const kept = new Map(run.map((bucket) => [bucket.start_ms, [] as PackedTurns[]]));
    let bytes = 0;
    for await (const rows of readSummaries(
      this.#db.read,
      run[0].start_ms,
      (run.at(-1) ?? run[0]).start_ms + QUARTER_MS,
    )) {
      for (const [startMs, inBucket] of Map.groupBy(rows, (row) => quarterOf(row.started_ms))) {
        const page = packTurns(inBucket, cache.shapes);
        bytes += page.bytes;
        if (bytes > this.#limits.cacheBytes / 2) kept.clear();
        kept.get(startMs)?.push(page);
        yield page;
      }
      if (cache.shapes.bytes > this.#limits.labelBytes)
        throw new UserError(
          'These turns have too many different agents, tools, rules or other labels to count. Choose a shorter period.',
        );
      await nextTask();
    }
    for (const bucket of run) {
      const pages = kept.get(bucket.start_ms);
      if (pages) cache.set(bucket, pages);
    }
  }
}

type Run = [Bucket, ...Bucket[]];

/** Each cached bucket alone, and the others in neighbouring groups that one query can read. */
function* runsOf(buckets: Bucket[], cache: BucketCache): Generator<Run> {
  for (let next = 0; next < buckets.length; ) {
    const run: Run = [buckets[next++] as Bucket];
    let turns = cache.get(run[0]) ? Infinity : run[0].turns;
    for (
      let bucket = buckets[next];
      bucket && turns + bucket.turns < PAGE_TURNS && !cache.get(bucket);
      bucket = buckets[++next]
    ) {
      run.push(bucket);
      turns += bucket.turns;
    }
    yield run;
  }
}
