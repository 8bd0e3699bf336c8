import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import { safely, warnOnce } from '../warn.ts';
import { causeOfRefusal, encodeSpans, rejectionIn } from './encoding.ts';
import { type Answer, type Destination, postSpans } from './post-spans.ts';
import { type QueuedSpan, SpanQueue } from './span-queue.ts';

const BATCH_DELAY_MS = 200;
/** Even a full batch waits, so that the step which filled it does not wait for its encoding. */
const FULL_BATCH_DELAY_MS = 5;
const BATCH_BYTES = 1024 * 1024;
const MIN_RETRY_MS = 250;
const MAX_RETRY_MS = 5_000;
const MAX_RETRY_AFTER_MS = 60_000;
const RETRIED_STATUSES = [408, 429, 502, 503, 504];

export interface DeliveryCounts {
  sent: number;
  /** Waiting, or on their way. */
  queued: number;
  dropped: number;
}

type Pause = 'batching' | 'full' | 'unreachable' | 'busy';

interface Flush {
  serial: number;
  deadline: NodeJS.Timeout;
  /** A kept-alive connection may have gone stale, so one failed send does not show that the collector is down. */
  triesLeft: number;
  finish(delivered: boolean): void;
}

/** Sends spans in batches, one request at a time, and keeps what could not be sent for another try. */
export class Sender {
  /** Since when spans have waited with none taken, by `performance.now()`. */
  waitingSinceMs = 0;
  readonly #destination: Destination;
  readonly #queue: SpanQueue;
  readonly #flushes = new Set<Flush>();
  #inFlight: { batch: QueuedSpan[]; controller: AbortController } | undefined;
  #timer: NodeJS.Timeout | undefined;
  /** Why the timer runs. */
  #pause: Pause = 'batching';
  #retryMs = MIN_RETRY_MS;
  #batchBytes = BATCH_BYTES;
  #sent = 0;
  #dropped = 0;
  #droppedAtLastFlush = 0;

  constructor(destination: Destination, maxQueueBytes: number) {
    this.#destination = destination;
    this.#queue = new SpanQueue(maxQueueBytes, () => this.#drop(1, 'the queue is full'));
  }

  get counts(): DeliveryCounts {
    const queued = this.#queue.length + (this.#inFlight?.batch.length ?? 0);
    return { sent: this.#sent, queued, dropped: this.#dropped };
  }

  get queuedBytes(): number {
    return this.#queue.bytes;
  }

  add(span: ReadableSpan): void {
    if (this.#queue.length === 0 && !this.#inFlight) this.waitingSinceMs = performance.now();
    this.#queue.push(span);
    if (!this.#inFlight && !this.#timer) this.#sendAfter(BATCH_DELAY_MS, 'batching');
    if (this.#timer && this.#pause === 'batching' && this.#queue.bytes >= this.#batchBytes) {
      clearTimeout(this.#timer);
      this.#sendAfter(FULL_BATCH_DELAY_MS, 'full');
    }
  }

  /** Whether every span added before now, and since the last flush, has arrived. Gives up after a time with no progress. */
  flush(patienceMs: number): Promise<boolean> {
    const droppedBefore = this.#droppedAtLastFlush;
    return new Promise((resolve) => {
      const flush: Flush = {
        serial: this.#queue.lastSerial,
        deadline: setTimeout(() => flush.finish(false), patienceMs),
        triesLeft: 2,
        finish: (delivered) => {
          clearTimeout(flush.deadline);
          this.#flushes.delete(flush);
          this.#droppedAtLastFlush = this.#dropped;
          resolve(delivered && this.#dropped === droppedBefore);
        },
      };
      this.#flushes.add(flush);
      this.#finishFlushes();
      if (!this.#timer || this.#pause !== 'busy') void this.#send();
    });
  }

  /** Stops sending, and hands over all that has not been acknowledged. */
  takeUnsent(): ReadableSpan[] {
    const unsent = [...(this.#inFlight?.batch ?? []), ...this.#queue.take(Number.POSITIVE_INFINITY)];
    this.#inFlight?.controller.abort();
    this.#inFlight = undefined;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const flush of this.#flushes) flush.finish(unsent.length === 0);
    return unsent.map(({ span }) => span);
  }

  #sendAfter(delayMs: number, pause: Pause): void {
    this.#pause = pause;
    this.#timer = setTimeout(() => this.#send(), delayMs).unref();
  }

  async #send(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#inFlight || this.#queue.length === 0) return;
    const batch = this.#queue.take(this.#batchBytes);
    const controller = new AbortController();
    this.#inFlight = { batch, controller };
    const body = safely('a batch', () => encodeSpans(batch.map(({ span }) => span)));
    const answer = body && (await postSpans(this.#destination, body, controller.signal).catch(asError));
    if (controller.signal.aborted) return;
    this.#inFlight = undefined;

    if (answer instanceof Error) return this.#unreachable(batch, answer);
    if (answer && RETRIED_STATUSES.includes(answer.status)) {
      this.#queue.putBack(batch);
      return this.#sendAfter(Math.min(answer.retryAfterMs ?? this.#backOff(), MAX_RETRY_AFTER_MS), 'busy');
    }
    this.#settle(batch, answer);
    this.waitingSinceMs = performance.now();
    this.#retryMs = MIN_RETRY_MS;
    for (const flush of this.#flushes) flush.deadline.refresh();
    this.#finishFlushes();
    if (this.#flushes.size > 0 || this.#queue.bytes >= this.#batchBytes) void this.#send();
    else if (this.#queue.length > 0) this.#sendAfter(BATCH_DELAY_MS, 'batching');
  }

  #settle(batch: QueuedSpan[], answer: Answer | undefined): void {
    if (!answer) {
      this.#drop(batch.length, 'they could not be encoded');
    } else if (answer.status === 413 && batch.length > 1) {
      this.#batchBytes = batch.reduce((bytes, entry) => bytes + entry.bytes, 0) / 4;
      this.#queue.putBack(batch);
    } else if (answer.status >= 300) {
      const hint = [401, 403].includes(answer.status)
        ? `${causeOfRefusal(answer.body)}; check the token (NAVLOG_TOKEN)`
        : '';
      this.#drop(batch.length, `${this.#destination.url.origin} answered ${answer.status}${hint}`);
    } else {
      const { count: rejected, cause } = rejectionIn(answer.body);
      this.#sent += batch.length - rejected;
      if (rejected > 0) this.#drop(rejected, `the collector rejected them${cause}`);
    }
  }

  #unreachable(batch: QueuedSpan[], error: NodeJS.ErrnoException): void {
    this.#queue.putBack(batch);
    for (const flush of this.#flushes) if (--flush.triesLeft === 0) flush.finish(false);
    if (this.#flushes.size > 0) return void this.#send();
    if (error.code !== 'ECONNRESET' || this.#retryMs > MIN_RETRY_MS) {
      const { origin } = this.#destination.url;
      warnOnce('unreachable', `No collector answers at ${origin} (${error.code ?? error.message}). Spans wait for it.`);
    }
    this.#sendAfter(this.#backOff(), 'unreachable');
  }

  #backOff(): number {
    const delayMs = this.#retryMs * (0.75 + Math.random() / 2);
    this.#retryMs = Math.min(this.#retryMs * 2, MAX_RETRY_MS);
    return delayMs;
  }

  #finishFlushes(): void {
    const firstUnsent = Math.min(this.#inFlight?.batch[0]?.serial ?? Number.POSITIVE_INFINITY, this.#queue.firstSerial);
    for (const flush of this.#flushes) if (flush.serial < firstUnsent) flush.finish(true);
  }

  #drop(count: number, cause: string): void {
    this.#dropped += count;
    warnOnce('dropped', `Spans are being dropped, because ${cause}. delivery() counts them.`);
  }
}

function asError(error: unknown): Error {
  return error instanceof Error ? error : new Error(String(error));
}
