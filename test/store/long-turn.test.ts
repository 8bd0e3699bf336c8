import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { encodeProto } from '../../bench/support/load/encode.ts';
import { playLongRun } from '../../bench/support/load/long-run.ts';
import { sendBodies } from '../../bench/support/load/send.ts';
import { startCollector } from '../support/collector.ts';
import { sessionIds } from '../support/load.ts';
import { newTurn } from '../support/otlp.ts';

const CALLS = 2000;
const MINUTES = 60_000;

async function bytesOf(response) {
  let bytes = 0;
  for await (const part of response.body) bytes += part.length;
  return bytes;
}

describe('one turn of 2,000 calls with 250 KB of context each, under a 256 MB heap', () => {
  let collector;
  let emptyBytes;
  let [uniqueBytes, sentBytes] = [0, 0];
  let lastCall;

  beforeAll(async () => {
    collector = await startCollector({ env: { NODE_OPTIONS: '--max-old-space-size=256' } });
    await collector.kill();
    emptyBytes = statSync(collector.db).size;
    await collector.start();
    let batch = [];
    // With no spans of their own, the tools' results must be found in the histories.
    for (const { spans, newBytes } of playLongRun({ calls: CALLS, contextChars: 250_000, toolSpans: false })) {
      uniqueBytes += newBytes;
      [lastCall] = spans;
      if (batch.push(spans) < 50) continue;
      const body = encodeProto(batch.flat());
      sentBytes += body.length;
      await sendBodies([collector.url], [body], 1);
      batch = [];
    }
    await collector.settle();
  }, 5 * MINUTES);
  afterAll(() => collector.stop());

  test('is counted whole, takes a later verdict, and holds up no other turn', async () => {
    const other = newTurn();
    const verdict = {
      ...other.verdict('deny', { tool: 'wipe' }),
      traceId: lastCall.traceId,
      parentSpanId: lastCall.parentSpanId,
    };
    expect(await collector.send([verdict, other.tool()])).toEqual({});
    await collector.send([other.root()]);
    await collector.settle();
    expect((await collector.get('stats')).totals).toMatchObject({ turns: 2, spans: CALLS + 4, verdicts: { deny: 1 } });
    expect((await sessionIds(collector, {})).sort()).toEqual(['long-run-1', other.session]);
  });

  test('opens, with every result that a history shows and the exact context of any call', async () => {
    const { turns } = await collector.get('sessions/long-run-1');
    const tools = turns[0].steps.filter(({ kind }) => kind === 'tool');
    expect(tools.map(({ callId }) => callId)).toEqual(Array.from({ length: CALLS - 1 }, (_, call) => `call_${call}`));

    const sent = lastCall.attributes['gen_ai.input.messages'];
    expect(tools.at(-1).result).toBe(JSON.parse(sent).at(-1).parts[0].response);
    const { messages } = await collector.get(`turns/${lastCall.traceId}/steps/${lastCall.spanId}`);
    expect(messages.input).toHaveLength(JSON.parse(sent).length);
    const { resourceSpans } = await collector.get(`turns/${lastCall.traceId}/spans`, { spanId: lastCall.spanId });
    expect(resourceSpans[0].scopeSpans[0].spans[0].attributes).toContainEqual({
      key: 'gen_ai.input.messages',
      value: { stringValue: sent },
    });
  });

  test(
    'is served with all its messages, and as spans, though they are twice the heap',
    async () => {
      expect(sentBytes).toBeGreaterThan(500_000_000);
      for (const path of ['?messages=true', '/spans'])
        expect(await bytesOf(await collector.fetch(`/api/v1/turns/${lastCall.traceId}${path}`))).toBeGreaterThan(
          0.95 * sentBytes,
        );
      expect((await collector.fetch('/api/v1/sessions/long-run-1/replay.html')).status).toBe(413);
    },
    3 * MINUTES,
  );

  test('takes less than twice its unique bytes on disk', async () => {
    expect(await collector.kill()).toBe(0);
    expect(statSync(collector.db).size - emptyBytes).toBeLessThan(2 * uniqueBytes);
  });
});

test('a turn that fills the heap is set aside, stops nobody, can be exported, and opens with more memory', async () => {
  await using collector = await startCollector({ env: { NODE_OPTIONS: '--max-old-space-size=256' } });
  let traceId = '';
  for (const { spans } of playLongRun({ calls: 100, contextChars: 0, resultChars: 900_000 })) {
    traceId = spans[0].traceId;
    await sendBodies([collector.url], [encodeProto(spans)], 1);
  }
  const other = newTurn();
  await collector.send([other.verdict('deny')]);
  await collector.send([other.root()]);
  await expect
    .poll(async () => (await collector.get('sessions', { outcome: 'deny' })).sessions)
    .toMatchObject([{ id: other.session }]);
  expect(await collector.get(`turns/${traceId}`)).toMatchObject({ traceId, warnings: ['set_aside'] });
  await expect.poll(() => collector.output, { timeout: 120_000 }).toContain('is set aside');
  await collector.settle();

  const file = join(collector.dir, 'all.jsonl');
  expect((await collector.navlog(['export', '-o', file])).code).toBe(0);
  expect(readFileSync(file, 'latin1').match(/"execute_tool read"/g)).toHaveLength(100);

  await collector.kill();
  await using roomy = await startCollector({ db: collector.db });
  expect((await roomy.get(`turns/${traceId}`)).warnings).toEqual(['set_aside']);
  expect((await roomy.navlog(['reindex'])).code).toBe(0);
  expect(await roomy.get(`turns/${traceId}`)).toMatchObject({ sessionId: 'long-run-1', spanCount: 201 });
}, 300_000);
