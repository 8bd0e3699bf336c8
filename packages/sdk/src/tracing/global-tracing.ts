import { type TracerProvider as Provider, ProxyTracerProvider, type Tracer, trace } from '@opentelemetry/api';
import {
  CompositePropagator,
  getBooleanFromEnv,
  W3CBaggagePropagator,
  W3CTraceContextPropagator,
} from '@opentelemetry/core';
import type { Resource } from '@opentelemetry/resources';
import { type ReadableSpan, type SpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { registeredGlobals, standIn } from './stand-in.ts';
import { StepContextManager } from './step-context.ts';

const NO_PROVIDER = new ProxyTracerProvider();

/**
 * Takes other instrumentations' spans for as long as the process has no tracing of its own.
 * Returns the way to stop, or undefined when there is nothing to do.
 */
export function startGlobalTracing(resource: Resource, take: (span: ReadableSpan) => void): (() => void) | undefined {
  const registered = registeredGlobals();
  if (registered.trace || registered.context || getBooleanFromEnv('OTEL_SDK_DISABLED')) return undefined;

  const forward: SpanProcessor = {
    onStart: () => {},
    onEnd: (span) => {
      // This client traces itself, without content, and its calls are already recorded with it.
      if (own && !span.instrumentationScope.name.startsWith('com.anthropic.sdk')) take(span);
    },
    forceFlush: async () => {},
    shutdown: async () => {},
  };
  let own: Provider | undefined = new TracerProvider({ resource, spanProcessors: [forward] });

  // With nothing registered this is the API's own proxy, which the tracers that were taken before `init` wait on.
  const proxy = trace.getTracerProvider() as ProxyTracerProvider;
  proxy.setDelegate(following(() => own ?? registeredGlobals().trace ?? NO_PROVIDER));
  const propagators = [new W3CTraceContextPropagator(), new W3CBaggagePropagator()];
  return standIn(
    { trace: proxy, context: new StepContextManager(), propagation: new CompositePropagator({ propagators }) },
    () => {
      own = undefined;
    },
  );
}

/** Libraries keep their tracers for good, so these look for the current provider with each span. */
function following(current: () => Provider): Provider {
  return {
    getTracer(...scope): Tracer {
      const tracer = (): Tracer => current().getTracer(...scope);
      return {
        startSpan: (...args) => tracer().startSpan(...args),
        startActiveSpan: (...args: unknown[]) => tracer().startActiveSpan(...(args as [string, () => never])),
      };
    },
  };
}
