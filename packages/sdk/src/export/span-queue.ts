import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import { DECISION } from '../conventions.ts';
import type { LazySpan } from './lazy-span.ts';

export interface QueuedSpan {
  span: ReadableSpan;
  bytes: number;
  /** Counts up from 1 in order of arrival. */
  serial: number;
  isVerdict: boolean;
}

/** What a span's objects take in memory, beside its text. */
const SPAN_OVERHEAD_BYTES = 800;

/** A queue whose front can be taken in constant time. */
class Lane {
  #front: QueuedSpan[] = [];
  #back: QueuedSpan[] = [];

  get first(): QueuedSpan | undefined {
    return this.#front.at(-1) ?? this.#back[0];
  }

  push(entry: QueuedSpan): void {
    this.#back.push(entry);
  }

  unshift(entry: QueuedSpan): void {
    this.#front.push(entry);
  }

  shift(): QueuedSpan | undefined {
    if (this.#front.length === 0) [this.#front, this.#back] = [this.#back.reverse(), this.#front];
    return this.#front.pop();
  }
}

/** Spans that wait to be sent, in order. Past its bound it drops the oldest, and verdicts only when nothing else is left. */
export class SpanQueue {
  bytes = 0;
  length = 0;
  lastSerial = 0;
  readonly #verdicts = new Lane();
  readonly #others = new Lane();
  readonly #maxBytes: number;
  readonly #onDrop: () => void;

  constructor(maxBytes: number, onDrop: () => void) {
    this.#maxBytes = maxBytes;
    this.#onDrop = onDrop;
  }

  /** Infinity when the queue is empty. */
  get firstSerial(): number {
    return this.#nextLane().first?.serial ?? Number.POSITIVE_INFINITY;
  }

  push(span: ReadableSpan): void {
    const isVerdict = span.attributes[DECISION.segment] === 'verdict' || DECISION.verdictOutcome in span.attributes;
    const entry = { span, bytes: sizeOf(span), serial: ++this.lastSerial, isVerdict };
    this.#admit(entry).push(entry);
    this.#trim();
  }

  /** The oldest spans, at least one, up to about this size. */
  take(maxBytes: number): QueuedSpan[] {
    const batch: QueuedSpan[] = [];
    const floor = this.bytes - maxBytes;
    while (this.bytes > floor) {
      const entry = this.#release(this.#nextLane());
      if (!entry) break;
      batch.push(entry);
    }
    return batch;
  }

  putBack(batch: QueuedSpan[]): void {
    for (const entry of batch.toReversed()) this.#admit(entry).unshift(entry);
    this.#trim();
  }

  #nextLane(): Lane {
    const verdict = this.#verdicts.first;
    const other = this.#others.first;
    return verdict && (!other || verdict.serial < other.serial) ? this.#verdicts : this.#others;
  }

  #admit(entry: QueuedSpan): Lane {
    this.bytes += entry.bytes;
    this.length++;
    return entry.isVerdict ? this.#verdicts : this.#others;
  }

  #release(lane: Lane): QueuedSpan | undefined {
    const entry = lane.shift();
    if (!entry) return undefined;
    this.bytes -= entry.bytes;
    this.length--;
    return entry;
  }

  #trim(): void {
    while (this.bytes > this.#maxBytes && (this.#release(this.#others) ?? this.#release(this.#verdicts)))
      this.#onDrop();
  }
}

function sizeOf(span: LazySpan): number {
  const { attributes, unwritten } = span;
  let bytes = SPAN_OVERHEAD_BYTES + (span.status.message?.length ?? 0) + (unwritten?.bytes ?? 0);
  for (const key in attributes) bytes += textBytes(attributes[key]);
  for (const event of span.events) bytes += SPAN_OVERHEAD_BYTES / 4 + textBytes(event.attributes);
  return bytes;
}

function textBytes(value: unknown): number {
  // Measuring is slow, so short text counts as the most that it can take in memory.
  if (typeof value === 'string') return value.length < 2048 ? value.length * 2 : Buffer.byteLength(value);
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== 'object' || value === null) return 8;
  let bytes = 0;
  for (const key in value) bytes += textBytes((value as Record<string, unknown>)[key]);
  return bytes;
}
