import { expect, test } from 'vitest';
import { CAPTURES } from '../support/captures.ts';
import { startCollector } from '../support/collector.ts';
import { sourcesOf } from './send.ts';

test('every captured producer is understood, and is asked only for what its capture left out', async () => {
  await using collector = await startCollector();
  for (const { signal, encoding, body } of CAPTURES.flatMap(({ requests }) => requests)) {
    const headers = { 'content-type': encoding === 'json' ? 'application/json' : 'application/x-protobuf' };
    await collector.fetch(`/v1/${signal}`, { method: 'POST', body, headers });
  }
  await collector.settle();
  const sources = await sourcesOf(collector);
  const asked = (kind: string) => sources.filter(({ gaps }) => gaps.some((gap) => gap.kind === kind));
  expect(sources.filter(({ state }) => !['understood', 'incomplete', 'background'].includes(state))).toEqual([]);
  expect(asked('prices')).toEqual([]);
  expect(asked('text').find(({ service }) => service === 'parking-support').gaps[0].advice.en).toContain('ANTHROPIC_');
  for (const scope of ['gcp.vertex.agent', '@mastra/otel-exporter', 'mlflow.tracing.provider', 'langsmith'])
    expect(sources.find((source) => source.scope === scope && source.service === 'shop-desk').gaps, scope).toEqual([]);
});
