import { expect, test } from 'vitest';
import { say, trace } from '../../../../../test/support/trace-records.ts';
import { lostReports, reportsOf } from './responses.ts';

const [LANGFUSE, LANGCHAIN, CLIENT] = ['langfuse-sdk', '@traceloop/instrumentation-langchain', 'openai-client'];
const id = (value: string) => ({ 'gen_ai.response.id': value });
const [SHORT, LONG, OTHER] = [id('chatcmpl-1'), id(`chatcmpl-${'a'.repeat(24)}`), id(`chatcmpl-${'b'.repeat(24)}`)];
const STREAM = { tokens: [] };

const call = (scope: string, ...options) =>
  Object.assign({ scope, parent: null, at: 100, ms: 200, output: say('assistant', 'Two years.') }, ...options);
const alone = (...given) => trace().chat(call(...given));
const inAgent = (...given) =>
  trace()
    .chat({ ...call(...given), parent: 'root' })
    .root({ ms: 900 });
const seenByBoth = (first: string, second: string) =>
  trace()
    .chat(call(first, { ms: 202 }))
    .chat(call(second));

/** Model calls and input tokens, over all the traces. */
function totalsOf(traces): number[] {
  const reports = traces.flatMap((built, key) =>
    reportsOf({ ...built.project(), key }).map((report) => ({ ...report, trace_id: String(key) })),
  );
  const lost = Map.groupBy(lostReports(reports, reports), (report) => report.trace_key);
  const usages = traces.flatMap((built, key) => {
    const countedElsewhere = new Set(lost.get(key)?.map(({ response }) => response));
    return built.project({ countedElsewhere })?.turn.usage ?? [];
  });
  return ['modelCalls', 'inputTokens'].map((name) => usages.reduce((total, usage) => total + usage[name], 0));
}

test.each([
  ['a framework and its client', [inAgent(LANGCHAIN), alone(CLIENT)]],
  ['a client that has the id', [inAgent(LANGFUSE), alone(CLIENT, LONG)]],
  ['a client that counts no tokens in a stream', [alone(LANGFUSE), alone(CLIENT, STREAM)]],
  ['such a client, under one id', [alone(LANGCHAIN, LONG), alone(CLIENT, LONG, STREAM)]],
  ['two listeners', [alone(LANGFUSE), alone(LANGCHAIN)]],
  ['two listeners, of which the later counts the tokens', [alone(LANGFUSE, STREAM), alone(LANGCHAIN)]],
  ['two listeners, of which the later has the id', [alone(LANGFUSE), alone(LANGCHAIN, LONG)]],
  ['two listeners and a client', [alone(LANGFUSE), alone(LANGCHAIN), alone(CLIENT)]],
  ['a client and a proxy, under a short id', [alone(CLIENT, SHORT), alone('proxy', SHORT, { at: 105, ms: 190 })]],
])('one call in the separate traces of %s counts once', (_, traces) => {
  expect([totalsOf(traces), totalsOf(traces.toReversed())]).toEqual([
    [1, 100],
    [1, 100],
  ]);
});

const otherService = { origin: { resource: { 'service.name': 'billing' }, scopeName: CLIENT, scopeAttributes: {} } };

test.each([
  ['one client made them at once', [alone(CLIENT), alone(CLIENT)]],
  ['one listener saw both', [inAgent(LANGFUSE), alone(LANGFUSE)]],
  ['two libraries saw each', [alone(LANGFUSE), alone(CLIENT), alone(LANGFUSE), alone(CLIENT)]],
  ['two libraries saw each within its trace', [seenByBoth(LANGFUSE, LANGCHAIN), seenByBoth(LANGCHAIN, LANGFUSE)]],
  ['one begins as the other ends', [alone(LANGFUSE), alone(CLIENT, { at: 300 })]],
  ['their ids differ', [alone(LANGFUSE, LONG), alone(CLIENT, OTHER)]],
  ['their output differs', [alone(LANGFUSE), alone(CLIENT, { tokens: [100, 11] })]],
  ['two services made them', [alone(LANGFUSE), alone(CLIENT, { fields: otherService })]],
  ['a server gave both one id at once', [alone(CLIENT, SHORT), alone(CLIENT, SHORT)]],
  ['a server gave both one id in turn', [inAgent(CLIENT, SHORT), alone(CLIENT, SHORT, { at: 300 })]],
])('two like calls in separate traces stay two when %s', (_, traces) => {
  expect([totalsOf(traces), totalsOf(traces.toReversed())]).toEqual([
    [2, 200],
    [2, 200],
  ]);
});
