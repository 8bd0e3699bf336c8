import type { Resource } from '@opentelemetry/resources';
import type { ReadableSpan, SpanProcessor } from '@opentelemetry/sdk-trace';
import { safely, warnOnce } from '../warn.ts';
import { EXIT_PATIENCE_MS, type Parcel, sendAtExit } from './at-exit.ts';
import { encodeSpans } from './encoding.ts';
import { type ContentFilter, filterContent } from './filter-content.ts';
import { writeOut } from './lazy-span.ts';
import type { Destination } from './post-spans.ts';
import { Processors } from './processors.ts';
import { RunningSpans } from './running-spans.ts';
import { type DeliveryCounts, Sender } from './sender.ts';
import { watchSignals } from './signals.ts';

const FLUSH_PATIENCE_MS = 5_000;
/** Snapshots that are due wait while the queue is fuller than this, so that they push no finished span out. */
const SNAPSHOT_SHARE = 1 / 4;
const BEHIND_SHARE = 1 / 2;
/** A collector that has taken no batch for this long is not just slow. */
const STALLED_MS = 3_000;
const SPANS_PER_LAST_REQUEST = 200;

export interface DeliveryOptions {
  endpoint: string;
  token: string | undefined;
  maxQueueBytes: number;
  filter: ContentFilter | undefined;
  clock: () => number;
  resource: Resource;
  spanProcessors: readonly SpanProcessor[];
  handleSignals: boolean;
  /** Ends what can no longer go on, when the process is about to exit. */
  onExit(): void;
}

/** Takes spans from their start to the collector, up to the last moment of the process. */
export class Delivery {
  readonly #options: DeliveryOptions;
  readonly #destination: Destination;
  readonly #sender: Sender;
  readonly #running: RunningSpans;
  readonly #processors: Processors | undefined;
  readonly #stops: (() => void)[] = [];
  /** Whether spans were added since the last attempt to send everything on the way out. */
  #fresh = false;
  #closed = false;

  constructor(options: DeliveryOptions) {
    const { endpoint, token, spanProcessors, resource } = options;
    this.#options = options;
    this.#destination = {
      url: new URL(`${endpoint}/v1/traces`),
      headers: { 'content-type': 'application/x-protobuf', ...(token && { authorization: `Bearer ${token}` }) },
    };
    this.#sender = new Sender(this.#destination, options.maxQueueBytes);
    this.#running = new RunningSpans(
      options.clock,
      (snapshot) => this.#queue(snapshot),
      () => this.#sender.queuedBytes < options.maxQueueBytes * SNAPSHOT_SHARE,
    );
    this.#processors = spanProcessors.length > 0 ? new Processors(spanProcessors, resource) : undefined;
    process.on('beforeExit', this.#beforeExit);
    this.#stops.push(
      sendAtExit({
        // Nothing can be awaited by then, which leaves the processors that export synchronously.
        windUp: () => void this.#flushProcessors(),
        take: () => this.#takeUnsent(),
        reportLoss: (count) => this.#reportLoss(count),
      }),
    );
    if (options.handleSignals) this.#stops.push(watchSignals(() => this.#flushProcessors()));
  }

  get counts(): DeliveryCounts {
    return this.#sender.counts;
  }

  /** The collector takes spans, but more slowly than they are made, so waiting would save some from being dropped. */
  get isBehind(): boolean {
    const { queuedBytes, waitingSinceMs } = this.#sender;
    return queuedBytes > this.#options.maxQueueBytes * BEHIND_SHARE && performance.now() - waitingSinceMs < STALLED_MS;
  }

  watch(span: ReadableSpan): void {
    if (!this.#closed) this.#running.add(span);
  }

  unwatch(span: ReadableSpan): void {
    this.#running.delete(span);
  }

  finish(span: ReadableSpan): void {
    this.unwatch(span);
    this.add(span);
  }

  /** Takes a span that has ended. */
  add(span: ReadableSpan): void {
    const queued = this.#queue(span);
    if (queued && !this.#closed) safely('a span', () => this.#processors?.add(queued));
  }

  /** Queues a snapshot of each open span that has had none, ahead of whatever is recorded next. */
  showRunning(): void {
    this.#running.showAll();
  }

  async flush(patienceMs = FLUSH_PATIENCE_MS): Promise<boolean> {
    this.#running.showAll();
    const [delivered] = await Promise.all([this.#sender.flush(patienceMs), this.#processors?.flush(patienceMs)]);
    return delivered;
  }

  async close(patienceMs = FLUSH_PATIENCE_MS): Promise<boolean> {
    this.#options.onExit();
    const delivered = await this.flush(patienceMs);
    this.#closed = true;
    process.off('beforeExit', this.#beforeExit);
    for (const stop of this.#stops) stop();
    this.#running.clear();
    this.#reportLoss(this.#sender.takeUnsent().length);
    await this.#processors?.close(patienceMs);
    return delivered;
  }

  /** Returns the span as it will be sent. */
  #queue(span: ReadableSpan): ReadableSpan | undefined {
    const { filter } = this.#options;
    this.#fresh = true;
    return safely('a span', () => {
      const whole = filter || this.#processors ? writeOut(span) : span;
      const filtered = filter ? filterContent(whole, filter) : whole;
      this.#sender.add(filtered);
      return filtered;
    });
  }

  readonly #beforeExit = async (): Promise<void> => {
    this.#windUp();
    if (!this.#fresh) return;
    this.#fresh = false;
    if (!(await this.flush(EXIT_PATIENCE_MS))) this.#reportLoss(this.#sender.takeUnsent().length);
  };

  #flushProcessors(): Promise<void> | undefined {
    this.#windUp();
    return this.#processors?.flush(EXIT_PATIENCE_MS);
  }

  #takeUnsent(): Parcel[] {
    const { url, headers } = this.#destination;
    const spans = this.#sender.takeUnsent();
    return Array.from({ length: Math.ceil(spans.length / SPANS_PER_LAST_REQUEST) }, (_, index) => {
      const batch = spans.slice(index * SPANS_PER_LAST_REQUEST, (index + 1) * SPANS_PER_LAST_REQUEST);
      return { request: { url: url.href, method: 'POST', headers, body: encodeSpans(batch) }, count: batch.length };
    });
  }

  #windUp(): void {
    this.#options.onExit();
    this.#running.showAll();
  }

  #reportLoss(unsent: number): void {
    const lost = unsent + this.counts.dropped;
    if (lost > 0) warnOnce('lost', `${lost} spans in all did not reach ${this.#destination.url.origin}.`);
  }
}
