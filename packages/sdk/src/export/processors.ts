import { ROOT_CONTEXT, type SpanContext, trace } from '@opentelemetry/api';
import type { Resource } from '@opentelemetry/resources';
import { AlwaysOnSampler, type ReadableSpan, type SpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { warnOnce } from '../warn.ts';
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
    return within(
      patienceMs,
      this.#each((processor) => processor.forceFlush()),
    );
  }

  close(patienceMs: number): Promise<void> {
    inUse.delete(this);
    const kept = [...inUse].flatMap((other) => other.#processors);
    return within(
      patienceMs,
      this.#each((processor) => kept.includes(processor) || processor.shutdown()),
    );
  }

  #each(call: (processor: SpanProcessor) => unknown): Promise<void>[] {
    return this.#processors.map(async (processor) => {
      try {
        await untraced(() => call(processor));
      } catch (error) {
        // The message could quote the agent's data.
        const kind = error instanceof Error ? error.name : 'error';
        warnOnce('processor', `A span processor failed (${kind}). The agent runs on.`);
      }
    });
  }
}

function within(patienceMs: number, calls: Promise<void>[]): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, patienceMs);
    void Promise.all(calls).then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
