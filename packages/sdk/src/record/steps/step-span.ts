import {
  type Attributes,
  type HrTime,
  INVALID_SPANID,
  type Link,
  type SpanContext,
  SpanKind,
  type SpanStatus,
  SpanStatusCode,
  TraceFlags,
} from '@opentelemetry/api';
import { hrTimeDuration, millisToHrTime } from '@opentelemetry/core';
import type { Resource } from '@opentelemetry/resources';
import type { TimedEvent } from '@opentelemetry/sdk-trace';
import { GEN_AI } from '../../conventions.ts';
import type { Delivery } from '../../export/delivery.ts';
import type { LazySpan } from '../../export/lazy-span.ts';
import { randomHex } from '../../support/random-hex.ts';
import { toText } from '../../support/to-text.ts';
import { safely } from '../../warn.ts';
import type { Tags } from './tags.ts';

/** What steps are recorded with. */
export interface Recorder {
  agent: string;
  tags: Tags | undefined;
  resource: Resource;
  producer: { name: string };
  /** Epoch milliseconds, never the same twice in a row. */
  now: () => number;
  delivery: Delivery;
}

const UNSET: SpanStatus = { code: SpanStatusCode.UNSET };
const NONE: never[] = [];

/**
 * A span of the decision chain. It passes no tracer, so no sampler or limit of the process can drop it, and it costs
 * a fraction of a traced one.
 */
export class StepSpan implements LazySpan {
  readonly name: string;
  readonly kind = SpanKind.INTERNAL;
  readonly parentSpanContext: SpanContext | undefined;
  readonly attributes: Attributes = {};
  readonly events: TimedEvent[] = NONE;
  readonly resource: Resource;
  readonly instrumentationScope: { name: string };
  readonly droppedAttributesCount = 0;
  readonly droppedEventsCount = 0;
  readonly droppedLinksCount = 0;
  readonly startTime: HrTime;
  endTime: HrTime;
  links: Link[] = NONE;
  status = UNSET;
  ended = false;
  unwritten: LazySpan['unwritten'];
  readonly #ids: SpanContext;
  readonly #recorder: Recorder;
  readonly #startMs: number;

  constructor(
    recorder: Recorder,
    name: string,
    parent: SpanContext | undefined,
    startMs: number,
    spanId = randomHex(16),
  ) {
    this.name = name;
    this.parentSpanContext = parent?.spanId === INVALID_SPANID ? undefined : parent;
    this.resource = recorder.resource;
    this.instrumentationScope = recorder.producer;
    this.startTime = millisToHrTime(startMs);
    this.endTime = this.startTime;
    this.#ids = { traceId: parent?.traceId ?? randomHex(32), spanId, traceFlags: TraceFlags.SAMPLED };
    this.#recorder = recorder;
    this.#startMs = startMs;
  }

  get duration(): HrTime {
    return hrTimeDuration(this.startTime, this.endTime);
  }

  spanContext(): SpanContext {
    return this.#ids;
  }

  /** Leaves out what is null or undefined. A value of a type that its option does not allow is kept as text. */
  set(key: string, value: unknown): this {
    if (value === undefined || value === null || this.ended) return this;
    if (key === this.unwritten?.key) this.unwritten = undefined;
    const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
    this.attributes[key] = isScalar ? value : toText(value);
    return this;
  }

  /** For a value that is slow to write and cannot change. `bytes` is what it holds on to meanwhile. */
  setLater(key: string, write: () => string | undefined, bytes: number): void {
    if (!this.ended) this.unwritten = { key, bytes, write };
  }

  fail(error: unknown): void {
    const described = safely('an error', () =>
      error instanceof Error
        ? { type: error.name === 'Error' ? error.constructor.name : error.name, message: toText(error.message) }
        : { type: 'Error', message: toText(error) },
    );
    this.set(GEN_AI.errorType, described?.type || 'Error');
    this.status = { code: SpanStatusCode.ERROR, message: described?.message };
  }

  /** Safe to repeat: the first ending stands. */
  end(atMs: number = this.#recorder.now()): void {
    if (this.ended) return;
    this.ended = true;
    if (atMs > this.#startMs) this.endTime = millisToHrTime(atMs);
    this.#recorder.delivery.finish(this);
  }

  /** For a span that another process will end. */
  abandon(): void {
    this.ended = true;
    this.#recorder.delivery.unwatch(this);
  }
}
