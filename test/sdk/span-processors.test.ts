import { flush, shutdown, tool, turn, verdict } from '@navlog/sdk';
import { trace } from '@opentelemetry/api';
import { BatchSpanProcessor, InMemorySpanExporter } from '@opentelemetry/sdk-trace';
import { expect, it, onTestFinished, vi } from 'vitest';
import { useHarness } from './support/harness.ts';

const harness = useHarness();

function backEnd() {
  const exporter = new InMemorySpanExporter();
  return { processor: new BatchSpanProcessor({ exporter }), spans: () => exporter.getFinishedSpans() };
}

const processorOf = (methods = {}) => ({
  onStart() {},
  onEnd() {},
  forceFlush: vi.fn(),
  shutdown: vi.fn(),
  ...methods,
});

async function storedSpans(traceId) {
  const { resourceSpans } = await harness.collector.get(`turns/${traceId}/spans`);
  return resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans));
}

it('gives a back end the collector’s spans, filtered, and each only once it has ended', async () => {
  const { processor, spans } = backEnd();
  await harness.init({ spanProcessors: [processor], capture: (text) => text.replaceAll('ACME-1', '[contract]') });
  const slow = tool('slow', async () => {
    trace.getTracer('db').startSpan('SELECT').addEvent('row', { id: 'ACME-1' }).end();
    // This sends the collector a snapshot of the running steps.
    await flush();
    throw new Error('No ACME-1');
  });
  const [{ traceId }] = await harness.record(() =>
    turn({ input: 'Read ACME-1' }, () => {
      verdict({ tool: 'slow', outcome: 'allow' });
      return slow().catch(() => 'Sorry');
    }),
  );

  const theirs = spans().map((span) => [span.name, span.spanContext().spanId, span.parentSpanContext?.spanId]);
  const ours = (await storedSpans(traceId)).map((span) => [span.name, span.spanId, span.parentSpanId || undefined]);
  expect(theirs.sort()).toEqual(ours.sort());
  expect(theirs).toHaveLength(6);
  expect(new Set(spans().map((span) => span.spanContext().traceId))).toEqual(new Set([traceId]));
  const named = (name) => spans().find((span) => span.name === name);
  expect(named('execute_tool slow').status).toEqual({ code: 2, message: 'No [contract]' });
  expect(named('SELECT').events).toMatchObject([{ name: 'row', attributes: { id: '[contract]' } }]);
  expect(named('input').attributes['gen_ai.input.messages']).toContain('Read [contract]');
});

it('keeps a processor’s changes and faults from the agent, the collector and the next processor', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const fail = () => {
    throw new Error('Broken');
  };
  const broken = processorOf({ onStart: fail, onEnd: async () => fail(), forceFlush: fail, shutdown: fail });
  const tagging = processorOf({ onStart: (span) => span.setAttribute('tenant', 'north') });
  const { processor, spans } = backEnd();
  await harness.init({ spanProcessors: [broken, tagging, processor] });
  const [{ traceId, answer }] = await harness.record(() => turn({ input: 'Go' }, () => 'Done'));
  expect(answer).toBe('Done');
  expect(spans().map(({ attributes }) => attributes.tenant)).toEqual(['north', 'north', 'north']);
  expect(JSON.stringify(await storedSpans(traceId))).not.toContain('north');
  expect([await shutdown(), warn.mock.calls.length]).toEqual([true, 1]);
});

it('does not wait for ever on a processor', async () => {
  const hang = () => new Promise(() => {});
  await harness.init({ spanProcessors: [processorOf({ forceFlush: hang, shutdown: hang })] });
  expect(await shutdown({ timeoutMs: 10 })).toBe(true);
});

it('shuts a processor down once, when no init uses it any longer', async () => {
  const [kept, dropped] = [processorOf(), processorOf()];
  const shutdowns = () => [kept, dropped].map((processor) => processor.shutdown.mock.calls.length);
  await harness.init({ spanProcessors: [kept, dropped] });
  await harness.init({ spanProcessors: [kept] });
  expect(shutdowns()).toEqual([0, 1]);
  await shutdown();
  expect(shutdowns()).toEqual([1, 1]);
});

it('refuses an exporter in the place of a processor', () =>
  expect(harness.init({ spanProcessors: [new InMemorySpanExporter()] })).rejects.toThrow('BatchSpanProcessor'));
