import { previewOf } from '../model/preview.ts';
import type { Origin } from '../model/records.ts';

/** Past this, the source that has been silent for longest is forgotten. */
export const MAX_SOURCES = 1000;
export const MAX_NAME_CHARS = 200;
/** How many of its latest traces are remembered for each source. */
export const LATEST_TRACES = 20;
/** Each counts records, except `unreadable`, which counts whole requests. */
export const REFUSALS = ['no_trace_id', 'bad_id', 'malformed', 'too_large', 'unreadable'] as const;
export type Refusal = (typeof REFUSALS)[number];

/** One instrumentation in one service. A name is empty when none was sent. */
export interface Source {
  service: string;
  scope: string;
}

/** What a source sent in some stretch of time. Plain data, as it crosses threads. */
export interface Received extends Source {
  firstMs: number;
  lastMs: number;
  /** As they were sent: refused ones and repeats count. */
  spans: number;
  logs: number;
  /** Data points. */
  metrics: number;
  refused: Partial<Record<Refusal, { count: number; lastMs: number }>>;
  /** The latest first. */
  traceIds: string[];
  /** The latest that were turns when they were written down. Health checks would crowd these out of `traceIds`. */
  turnIds: string[];
}

const nameOf = (text: unknown): string =>
  typeof text === 'string' ? previewOf(text, MAX_NAME_CHARS).replaceAll('\0', '\ufffd') : '';

/** The origin must have been redacted. */
export const sourceOf = (origin: Origin | null): Source => ({
  service: nameOf(origin?.resource['service.name']),
  scope: nameOf(origin?.scopeName),
});

export const keyOf = ({ service, scope }: Source): string => `${service}\0${scope}`;

export const nothingFrom = ({ service, scope }: Source, nowMs: number): Received => ({
  service,
  scope,
  firstMs: nowMs,
  lastMs: nowMs,
  spans: 0,
  logs: 0,
  metrics: 0,
  refused: {},
  traceIds: [],
  turnIds: [],
});

export function sumOf(a: Received | undefined, b: Received): Received {
  if (!a) return b;
  const refused = { ...a.refused, ...b.refused };
  for (const reason of REFUSALS) {
    const [x, y] = [a.refused[reason], b.refused[reason]];
    if (x && y) refused[reason] = { count: x.count + y.count, lastMs: Math.max(x.lastMs, y.lastMs) };
  }
  const [older, newer] = a.lastMs > b.lastMs ? [b, a] : [a, b];
  const latest = (list: 'traceIds' | 'turnIds'): string[] =>
    [...new Set([...newer[list], ...older[list]])].slice(0, LATEST_TRACES);
  return {
    ...newer,
    firstMs: Math.min(a.firstMs, b.firstMs),
    spans: a.spans + b.spans,
    logs: a.logs + b.logs,
    metrics: a.metrics + b.metrics,
    refused,
    traceIds: latest('traceIds'),
    turnIds: latest('turnIds'),
  };
}

/** What has been received and is not yet written down. Ingest only adds to it, and so pays for no write. */
export class SourceTally {
  readonly #bySource = new Map<string, Received>();
  #draining: Promise<unknown> = Promise.resolve();

  add(more: Iterable<Received>): void {
    for (const received of more) {
      const key = keyOf(received);
      const sum = sumOf(this.#bySource.get(key), received);
      // A map keeps the order of insertion, so its first key is the one that has been silent for longest.
      this.#bySource.delete(key);
      this.#bySource.set(key, sum);
      if (this.#bySource.size > MAX_SOURCES) this.#bySource.delete(this.#bySource.keys().next().value as string);
    }
  }

  take(): Received[] {
    const taken = [...this.#bySource.values()];
    this.#bySource.clear();
    return taken;
  }

  /** Resolves once all that was added before the call is written. What `write` fails on is kept for the next call. */
  drain(write: (received: Received[]) => Promise<void>): Promise<void> {
    const drained = this.#draining.then(async () => {
      const taken = this.take();
      try {
        if (taken.length > 0) await write(taken);
      } catch (error) {
        this.add([...taken, ...this.take()]);
        throw error;
      }
    });
    this.#draining = drained.catch(() => {});
    return drained;
  }
}
