import { describe, expect, test } from 'vitest';
import { CAPTURES, expectCapturedTurn, unescaped } from './support/captures.ts';
import { startCollector } from './support/collector.ts';

const ORDERS = {
  'as captured': (requests) => requests,
  'backwards, each request twice': (requests) => [...requests, ...requests].reverse(),
};

describe('exports captured from real libraries', () => {
  test.each(Object.entries(ORDERS))('give their turns when sent %s', async (_, arrange) => {
    await using collector = await startCollector();
    for (const { signal, encoding, body } of arrange(CAPTURES.flatMap(({ requests }) => requests))) {
      const headers = { 'content-type': encoding === 'json' ? 'application/json' : 'application/x-protobuf' };
      expect((await collector.fetch(`/v1/${signal}`, { method: 'POST', body, headers })).status).toBe(200);
    }
    await collector.settle();

    const served = [];
    for (const { expected } of CAPTURES) {
      for (const wanted of expected.turns) {
        const turn = await collector.get(`turns/${wanted.traceId}`);
        // Read by itself, a turn does not know what a later one decided or answered.
        const isSettled = wanted.decidedLater || wanted.answeredLater;
        expectCapturedTurn(turn, isSettled ? { ...wanted, status: 'completed' } : wanted, expected.sessionId);
        if (wanted.decidedLater) {
          expect(turn.steps.filter(({ kind }) => kind === 'approval')).toMatchObject([
            { outcome: wanted.decidedLater, decidedIn: expect.any(String) },
          ]);
        }
        const session = await collector.get(`sessions/${encodeURIComponent(turn.sessionId)}`);
        expect(session.turns.map(({ traceId }) => traceId)).toContain(wanted.traceId);
        served.push(turn, await collector.get(`turns/${wanted.traceId}/spans`));
      }
    }

    const sum = (items, key) => items.reduce((total, item) => total + item[key], 0);
    const cases = CAPTURES.map(({ expected }) => expected);
    const turns = cases.flatMap(({ turns }) => turns);
    expect((await collector.get('stats')).totals).toMatchObject({
      spans: sum(cases, 'spanCount'),
      turns: turns.length,
      inputTokens: sum(turns, 'inputTokens'),
      outputTokens: sum(turns, 'outputTokens'),
    });
    const text = unescaped(JSON.stringify(served)) + collector.writtenBytes().toString();
    expect(cases.flatMap(({ sensitive }) => sensitive).filter((value) => text.includes(value))).toEqual([]);
  });
});
