import { ROOT_CONTEXT, type SpanContext, trace } from '@opentelemetry/api';
import type { Resource } from '@opentelemetry/resources';
import { AlwaysOnSampler, type ReadableSpan, type SpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { within } from '../support/timers.ts';
import { kindOf, warnOnce } from '../warn.ts';
import { untraced } from './untraced.ts';

const UNLIMITED = Number.POSITIVE_INFINITY;

/** A second `init` may be given the processors of the first, which must then outlive it. */
const inUse = new Set<Processors>();

/** The application's own span processors. No fault of theirs reaches the agent, the collector or another of them. */
export class Processors {
  readonly #processors: SpanProcessor[];
  readonly #provider: TracerProvider;
  #ids: Pick<SpanContext, 'traceId' | 'spanId'> = { traceId: '', spanId: '' };

  constructor(processors: readonly SpanProcessor[], resource: Resource) {
    this.#processors = [...processors];
    const fanOut: SpanProcessor = {
      onStart: (span, parent) => void this.#each((processor) => processor.onStart(span, parent)),
      onEnding: (span) => void this.#each((processor) => processor.onEnding?.(span)),
      onEnd: (span) => void this.#each((processor) => processor.onEnd(span)),
      forceFlush: async () => {},
      shutdown: async () => {},
    };
    this.#provider = new TracerProvider({
      resource,
      sampler: new AlwaysOnSampler(),
      spanLimits: { attributeCountLimit: UNLIMITED, eventCountLimit: UNLIMITED, linkCountLimit: UNLIMITED },
      idGenerator: { generateTraceId: () => this.#ids.traceId, generateSpanId: () => this.#ids.spanId },
      spanProcessors: [fanOut],
    });
    inUse.add(this);
  }

  /** Plays a finished span through a tracer, since processors expect a real one that they may change. */
  add(span: ReadableSpan): void {
    const { name, kind, startTime, attributes, links, parentSpanContext, instrumentationScope: scope } = span;
    const parent = parentSpanContext ? trace.setSpanContext(ROOT_CONTEXT, parentSpanContext) : ROOT_CONTEXT;
    this.#ids = span.spanContext();
    const tracer = this.#provider.getTracer(scope.name, scope.version, { schemaUrl: scope.schemaUrl });
    const copy = tracer.startSpan(name, { kind, startTime, attributes, links }, parent);
    for (const event of span.events) copy.addEvent(event.name, event.attributes, event.time);
    copy.setStatus(span.status).end(span.endTime);
  }

  flush(patienceMs: number): Promise<void> {
    const done = this.#each((processor) => processor.forceFlush());
    return within(patienceMs, done, () => {});
  }

  close(patienceMs: number): Promise<void> {
    inUse.delete(this);
    const kept = [...inUse].flatMap((other) => other.#processors);
    const done = this.#each((processor) => kept.includes(processor) || processor.shutdown());
    return within(patienceMs, done, () => {});
  }

  async #each(call: (processor: SpanProcessor) => unknown): Promise<void> {
    const calls = this.#processors.map(async (processor) => {
      try {
        await untraced(() => call(processor));
      } catch (error) {
        warnOnce('processor', `A span processor failed (${kindOf(error)}). The agent runs on.`);
      }
    });
    await Promise.all(calls);
  }
}
