import { hrTimeToMilliseconds, millisToHrTime } from '@opentelemetry/core';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import { DECISION } from '../conventions.ts';
import { safely } from '../warn.ts';
import { copySpan } from './copy-span.ts';
import type { LazySpan } from './lazy-span.ts';

const TICK_MS = 250;
const FIRST_SNAPSHOT_TICKS = 3;
const NEXT_SNAPSHOT_TICKS = 30_000 / TICK_MS;

/** Sends snapshots of the spans that stay open, so that a hanging step shows and a killed turn can be told. */
export class RunningSpans {
  /** The ticks until each span's first snapshot, and until the next one of those that have had it. */
  readonly #unseen = new Map<ReadableSpan, number>();
  readonly #shown = new Map<ReadableSpan, number>();
  readonly #clock: () => number;
  readonly #send: (snapshot: ReadableSpan) => void;
  readonly #hasRoom: () => boolean;
  #timer: NodeJS.Timeout | undefined;

  constructor(clock: () => number, send: (snapshot: ReadableSpan) => void, hasRoom: () => boolean) {
    this.#clock = clock;
    this.#send = send;
    this.#hasRoom = hasRoom;
  }

  add(span: ReadableSpan): void {
    this.#unseen.set(span, FIRST_SNAPSHOT_TICKS);
    this.#timer ??= setInterval(() => this.#tick(), TICK_MS).unref();
  }

  delete(span: ReadableSpan): void {
    if (!this.#unseen.delete(span)) this.#shown.delete(span);
  }

  /** Sends the first snapshot of every open span now, for a process that may be frozen or gone in a moment. */
  showAll(): void {
    for (const span of this.#unseen.keys()) this.#show(span);
  }

  clear(): void {
    this.#unseen.clear();
    this.#shown.clear();
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #tick(): void {
    for (const spans of [this.#shown, this.#unseen]) {
      for (const [span, ticks] of spans) {
        if (ticks > 1) spans.set(span, ticks - 1);
        else if (this.#hasRoom()) this.#show(span);
      }
    }
    if (this.#unseen.size + this.#shown.size === 0) this.clear();
  }

  #show(span: ReadableSpan): void {
    this.#unseen.delete(span);
    this.#shown.set(span, NEXT_SNAPSHOT_TICKS);
    safely('a running step', () => this.#send(this.#snapshot(span)));
  }

  #snapshot(span: LazySpan): LazySpan {
    const nowMs = this.#clock();
    const endTime = nowMs > hrTimeToMilliseconds(span.startTime) ? millisToHrTime(nowMs) : span.startTime;
    const attributes = { ...span.attributes, [DECISION.inProgress]: true };
    return { ...copySpan(span, { endTime, attributes }), unwritten: span.unwritten };
  }
}
