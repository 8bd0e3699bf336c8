import type { ServingHost } from '../../host/serving-host.ts';
import type { ErasureJob, ErasureReport } from './api.ts';
import { readJob, unfinishedRows } from './erasure-rows.ts';
import { JOBS, type StopFlag, stopFlagOf } from './jobs.ts';

const POLL_MS = 1000;
const FOLLOW_MS = 50;
/** A new job is left to whoever asked for it, who alone can tell the caller which sessions went. */
const HEAD_START_MS = 3000;
/** An obstacle that has lasted this long will not go promptly. */
const BLOCKED_MS = 8000;
const MAX_REST_MS = 60_000;

/** Carries a collector's share of the jobs to their end, one step at a time. */
export class ErasureRunner {
  readonly #host: ServingHost;
  readonly #stop: StopFlag;
  /** By job, for the requests that are waiting. */
  readonly #sessionIds = new Map<number, string[]>();
  #step: Promise<boolean> | undefined;
  #failures = 0;
  #restUntilMs = 0;

  constructor(host: ServingHost) {
    this.#host = host;
    this.#stop = stopFlagOf(host.background.signal);
  }

  /** Takes up what a kill, another collector or a command has left. */
  start(): void {
    const { background, db } = this.#host;
    background.every(POLL_MS, 'Erasure', async () => {
      const rows = await unfinishedRows(db.read);
      return rows.some((row) => Math.abs(Date.now() - row.requested_ms) > HEAD_START_MS) && this.#advance();
    });
  }

  /** Works on a new job, and reports once it has ended, is held up, or has taken `waitMs`. The work goes on after that. */
  async follow(id: number, waitMs: number): Promise<ErasureReport & { job: ErasureJob }> {
    const { background, db } = this.#host;
    const endMs = Date.now() + waitMs;
    this.#sessionIds.set(id, []);
    this.#restUntilMs = 0;
    try {
      for (let freeMs = Date.now(); ; await background.pause(FOLLOW_MS)) {
        const job = (await readJob(db.read, id)) as ErasureJob;
        // The job shows a failure, and the background loop logs one that lasts.
        if (!job.endedAt && !background.signal.aborted) this.#advance().catch(() => {});
        if (!job.waitingFor) freeMs = Date.now();
        if (!job.endedAt && Date.now() < Math.min(endMs, freeMs + BLOCKED_MS) && !background.signal.aborted) continue;
        const { sessions, turns, spans, related, lostKeys, keptIn } = job;
        const sessionIds = this.#sessionIds.get(id) ?? [];
        const erased = job.state === 'done' && !keptIn;
        return { erased, sessions, sessionIds, turns, spans, related, lostKeys, keptIn, job };
      }
    } finally {
      this.#sessionIds.delete(id);
    }
  }

  /** True when a step was taken. Callers share the one that is under way. */
  async #advance(): Promise<boolean> {
    if (Date.now() < this.#restUntilMs) return false;
    this.#step ??= this.#takeStep().finally(() => {
      this.#step = undefined;
    });
    return this.#step;
  }

  async #takeStep(): Promise<boolean> {
    try {
      const step = await this.#host.runJob(JOBS.advanceErasures, this.#stop);
      this.#failures = 0;
      if (step) this.#sessionIds.get(step.id)?.push(...step.sessionIds);
      return step !== undefined;
    } catch (error) {
      // A rewrite that fails, as on a full disk, holds up ingest each time.
      this.#restUntilMs = Date.now() + Math.min(MAX_REST_MS, 250 * 2 ** this.#failures++);
      throw error;
    }
  }
}

const runners = new WeakMap<ServingHost, ErasureRunner>();

/** The routes and the background work of a collector share one. */
export function runnerOf(host: ServingHost): ErasureRunner {
  const runner = runners.get(host) ?? new ErasureRunner(host);
  runners.set(host, runner);
  return runner;
}
