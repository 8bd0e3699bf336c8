import { expect, test } from 'vitest';
import { startCollector } from './support/collector.ts';

const traceId = 'c'.repeat(32);
const spanId = 'd'.repeat(16);
const endNs = BigInt(Date.now()) * 1_000_000n;
const attributes = [
  { key: 'gen_ai.operation.name', value: { stringValue: 'chat' } },
  { key: 'gen_ai.request.model', value: { stringValue: 'gpt-4o-mini' } },
  { key: 'gen_ai.usage.input_tokens', value: { intValue: 120 } },
  { key: 'gen_ai.usage.output_tokens', value: { intValue: 8 } },
];
const eventName = 'gen_ai.client.inference.operation.details';
const event = { traceId, spanId, timeUnixNano: `${endNs}`, eventName, attributes };
const span = {
  traceId,
  spanId,
  name: 'chat',
  startTimeUnixNano: `${endNs - 9_000_000n}`,
  endTimeUnixNano: `${endNs}`,
  attributes,
};

test('an inference event counts as one model call, before its span has come and after', async () => {
  await using collector = await startCollector();
  const deliveries = [
    ['logs', { resourceLogs: [{ scopeLogs: [{ logRecords: [event] }] }] }, 'incomplete'],
    ['traces', { resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] }, 'completed'],
  ];
  for (const [signal, request, status] of deliveries) {
    const headers = { 'content-type': 'application/json' };
    await collector.fetch(`/v1/${signal}`, { method: 'POST', body: JSON.stringify(request), headers });
    await collector.settle();
    const usage = { modelCalls: 1, inputTokens: 120, outputTokens: 8 };
    expect(await collector.get(`turns/${traceId}`)).toMatchObject({ status, usage });
    expect((await collector.get('sessions')).sessions).toHaveLength(1);
  }
});
