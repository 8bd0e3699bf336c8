import { expect, test } from 'vitest';
import { adviceFor } from '../../packages/collector/src/features/sources/advice.ts';
import { claudeSession, modelCall } from '../coding-agents/claude-code.ts';
import { CASES } from '../coding-agents/support.ts';
import { CAPTURES } from '../support/captures.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { sourcesOf } from './send.ts';

async function sourcesAfter(collector: TestCollector, requests) {
  for (const { signal, encoding, body } of requests) {
    const headers = { 'content-type': encoding === 'json' ? 'application/json' : 'application/x-protobuf' };
    await collector.fetch(`/v1/${signal}`, { method: 'POST', body, headers });
  }
  await collector.settle();
  return sourcesOf(collector);
}

test('every captured producer is understood, and is asked only for what its capture left out', async () => {
  await using collector = await startCollector();
  const sources = await sourcesAfter(
    collector,
    CAPTURES.flatMap(({ requests }) => requests),
  );
  const asked = (kind: string) => sources.filter(({ gaps }) => gaps.some((gap) => gap.kind === kind));
  expect(sources.filter(({ state }) => !['understood', 'incomplete', 'background'].includes(state))).toEqual([]);
  expect(sources.filter(({ latest }) => latest.steps + latest.unrecognised > latest.spans)).toEqual([]);
  expect(asked('prices')).toEqual([]);
  expect(asked('text').find(({ service }) => service === 'parking-support').gaps[0].advice.en).toContain('ANTHROPIC_');
  const gapsOf = (scope: string) =>
    sources.find((source) => source.scope === scope && source.service === 'shop-desk').gaps.map(({ kind }) => kind);
  expect(['gcp.vertex.agent', 'mlflow.tracing.provider', 'langsmith'].flatMap(gapsOf)).toEqual([]);
  // Its workflow was run with no thread.
  expect(gapsOf('@mastra/otel-exporter')).toEqual(['session']);
});

test('a stream that a guardrail cut off lacks no usage, though a part of it was the answer', async () => {
  await using collector = await startCollector();
  const { requests } = CAPTURES.find(({ name }) => name === 'mastra-refused');
  expect(await sourcesAfter(collector, requests)).toMatchObject([{ gaps: [] }]);
});

test('MLflow is told how a LangChain model and OpenAI’s own client each report a stream’s usage', () => {
  const advice = adviceFor({ service: 'desk', scope: 'mlflow.tracing.provider' }, 'usage');
  for (const text of Object.values(advice)) expect(text).toMatch(/stream_usage=True.+stream_options=/);
});

test('a coding agent shows from its first event, with its logs counted as logs', async () => {
  await using collector = await startCollector();
  const session = claudeSession();
  const { event } = session.prompt();
  expect(await sourcesAfter(collector, [session.logs([event(0, 'plugin_loaded')])])).toMatchObject([
    { state: 'no_turn', totals: { spans: 0, logs: 1 }, refused: [] },
  ]);
  const events = [event(10, 'user_prompt', { prompt: '<REDACTED>' }), event(600, 'api_request', modelCall(1))];
  expect(await sourcesAfter(collector, [session.logs(events)])).toMatchObject([
    { totals: { spans: 0, logs: 3 }, gaps: [{ kind: 'text', advice: { en: 'Set `OTEL_LOG_USER_PROMPTS=1`.' } }] },
  ]);
});

test('the captured coding agents are understood, and no other source appears', async () => {
  await using collector = await startCollector();
  const sources = await sourcesAfter(
    collector,
    CASES.flatMap(({ requests }) => requests),
  );
  const gaps = sources.flatMap(({ service, gaps }) => gaps.map(({ kind }) => `${service} ${kind}`));
  expect(gaps).toEqual(['qwen-code prices']);
  for (const { service, scope, latest, refused } of sources) {
    expect(service).toMatch(/^(?:codex|gemini|qwen)/);
    expect([latest.steps > 0, refused]).toEqual([!scope.includes('undici'), []]);
  }
});
