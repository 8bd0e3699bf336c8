import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { scratchDir } from '../support/collector.ts';
import { hex, messages, newTurn } from '../support/otlp.ts';
import { DAY, HOUR, MINUTE, NOON, openRig, turnAt, turnsAt } from './rig.ts';

const dir = scratchDir();
afterAll(() => rmSync(dir, { recursive: true, force: true }));

const watching = (rule: object, dashboard = {}) =>
  openRig(join(dir, `${hex(4)}.db`), { rules: [{ id: 'watched', ...rule }] }, dashboard);
const readingNow = async (rig) => (await rig.status()).rules[0].reading;

describe('a count', () => {
  const THREE_BLOCKS = { type: 'count', where: { outcome: 'deny', agent: 'support' }, at_least: 3, window: '10m' };

  test('fires at its threshold, and its link shows the sessions that it counted and no others', async () => {
    const rig = await watching(THREE_BLOCKS);
    await rig.record([
      ...turnAt(NOON - 11 * MINUTE),
      ...turnAt(NOON - 9 * MINUTE, 'deny', { session: 'a' }),
      ...turnAt(NOON - MINUTE, 'deny', { session: 'b' }),
      ...turnAt(NOON - MINUTE, 'allow'),
      ...turnAt(NOON - MINUTE, 'deny', { agent: 'billing' }),
    ]);
    expect(await rig.check(NOON)).toEqual([]);
    await rig.record(turnAt(NOON + 1000, 'deny', { session: 'c' }));
    expect(await rig.check(NOON + 10_000)).toEqual(['firing']);
    await rig.record(turnAt(NOON + 15_000, 'deny', { session: 'd' }));
    expect(await rig.check(NOON + 20_000)).toEqual(['firing']);

    const [alert] = await rig.history();
    expect(alert.reading.text).toEqual({ en: '3 requests in the last 10 min', zh: '最近 10 分钟内有 3 次请求' });
    expect(await rig.sessions(alert.reading.filter)).toEqual(['a', 'b', 'c']);
    expect(await rig.sessions(alert.filter)).toEqual(['a', 'b', 'c', 'd']);
  });

  test('outlasts a short dip, resolves once, and fires anew for a new burst', async () => {
    const rig = await watching(THREE_BLOCKS);
    await rig.record(turnsAt(3, NOON));
    expect(await rig.check(NOON + 9 * MINUTE)).toEqual(['firing']);
    expect(await rig.check(NOON + 11 * MINUTE)).toEqual(['firing']);
    await rig.record(turnsAt(3, NOON + 12 * MINUTE));
    expect(await rig.check(NOON + 21 * MINUTE)).toEqual(['firing']);
    expect(await rig.check(NOON + 26 * MINUTE)).toEqual(['cleared']);
    await rig.record(turnAt(NOON + MINUTE));
    expect(await rig.check(NOON + HOUR)).toEqual(['cleared']);
    await rig.record(turnsAt(3, NOON + 2 * HOUR));
    expect(await rig.check(NOON + 2 * HOUR + MINUTE)).toEqual(['cleared', 'firing']);
  });

  test('fires once for a burst whose traces arrive hours late', async () => {
    const rig = await watching(THREE_BLOCKS);
    await rig.check(NOON - HOUR);
    await rig.check(NOON + 3 * HOUR);
    await rig.record(['a', 'b', 'c'].flatMap((session, at) => turnAt(NOON + at * MINUTE, 'deny', { session })));
    expect(await rig.check(NOON + 3 * HOUR + MINUTE)).toEqual(['firing']);
    const [{ reading }] = await rig.history();
    expect(reading.text.en).toBe('3 requests in the 10 min that ended 2 h 59 min ago');
    expect(await rig.sessions(reading.filter)).toEqual(['a', 'b', 'c']);
    expect(await rig.check(NOON + 4 * HOUR)).toEqual(['cleared']);
    expect(await rig.check(NOON + 5 * HOUR)).toEqual(['cleared']);
  });

  test('stays one alert while an exporter lags by more than the window', async () => {
    const rig = await watching({ ...THREE_BLOCKS, window: '2m' });
    await rig.check(NOON - HOUR);
    for (let minute = 0; minute < 15; minute++) {
      await rig.record(turnsAt(3, NOON + minute * MINUTE));
      expect(await rig.check(NOON + (minute + 20) * MINUTE)).toEqual(['firing']);
    }
  });

  test('does not bring up what was over before the rule was added', async () => {
    const rig = await watching(THREE_BLOCKS);
    await rig.record(turnsAt(5, NOON - HOUR));
    expect([await rig.check(NOON), await rig.check(NOON + MINUTE)]).toEqual([[], []]);
  });

  test('follows the clock when it counts killed turns', async () => {
    const rig = await watching({ type: 'count', where: { status: 'killed' }, at_least: 1, window: '10m' });
    const input = { 'decision.segment': 'input', 'gen_ai.input.messages': messages('user', 'Hello') };
    await rig.record([newTurn({ startMs: NOON }).span('input', input)]);
    expect(await rig.check(NOON + MINUTE)).toEqual([]);
    expect(await rig.check(NOON + 3 * MINUTE)).toEqual(['firing']);
  });

  test('has an alert for every burst, in whatever order the traces come, and each link agrees', async () => {
    const arrivals = fc.array(fc.record({ minute: fc.nat(90), lateBy: fc.constantFrom(0, 0, 15, 45) }), {
      minLength: 8,
      maxLength: 25,
    });
    const holds = async (plan) => {
      const rig = await watching(THREE_BLOCKS);
      const counted = new Map();
      for (let now = -15; now <= 180; now += 15) {
        const due = plan.filter(({ minute, lateBy }) => minute + lateBy <= now && minute + lateBy > now - 15);
        await rig.record(due.flatMap(({ minute }) => turnAt(NOON + minute * MINUTE)));
        await rig.check(NOON + now * MINUTE + 1000);
        for (const { id, reading } of await rig.history())
          if (!counted.has(id)) counted.set(id, (await rig.sessions(reading.filter)).length);
      }
      const alerts = await rig.history();
      for (const { id, reading, resolution } of alerts)
        expect([counted.get(id), resolution]).toEqual([reading.value, 'cleared']);
      for (let from = 0; from <= 90; from++) {
        if (plan.filter(({ minute }) => minute >= from && minute < from + 10).length < 3) continue;
        const [fromMs, toMs] = [from, from + 10].map((minute) => NOON - 30_000 + minute * MINUTE);
        expect(alerts.some(({ filter }) => Date.parse(filter.from) < toMs && Date.parse(filter.to) > fromMs)).toBe(
          true,
        );
      }
    };
    await fc.assert(fc.asyncProperty(arrivals, holds), { seed: 7, numRuns: 8, endOnFailure: true });
  });
});

describe('a rate', () => {
  const RATE = { type: 'rate', where: { outcome: 'deny', agent: 'support' }, at_least: '30%', window: '1h' };

  test('waits for its sample, which is the turns of the same agent', async () => {
    const rig = await watching({ ...RATE, min_sample: 10 });
    await rig.record([
      ...turnsAt(3, NOON),
      ...turnsAt(6, NOON, 'allow'),
      ...turnsAt(9, NOON, 'allow', { agent: 'billing' }),
    ]);
    expect(await rig.check(NOON + MINUTE)).toEqual([]);
    await rig.record(turnAt(NOON, 'allow'));
    expect(await rig.check(NOON + 2 * MINUTE)).toEqual(['firing']);
    expect(await readingNow(rig)).toMatchObject({ value: 0.3, text: { en: '30%: 3 of 10 requests in the last 1 h' } });
  });

  test('can be taken among other turns', async () => {
    const rig = await watching({ ...RATE, of: { tool: 'refund' }, min_sample: 4 });
    await rig.record([...turnAt(NOON), ...turnsAt(3, NOON, 'allow'), ...turnsAt(4, NOON, 'deny', { tool: 'lookup' })]);
    expect(await rig.check(NOON + MINUTE)).toEqual([]);
    expect((await readingNow(rig)).value).toBe(0.25);
  });
});

describe('a spike', () => {
  const SPIKE = { type: 'spike', where: { outcome: 'deny' }, window: '15m', at_least: 4 };

  test('is measured against the same time on earlier days, and one odd day does not hide it', async () => {
    const rig = await watching(SPIKE);
    await rig.record([2, 40, 2, 1, 3].flatMap((count, back) => turnsAt(count, NOON - (back + 1) * DAY)));
    await rig.record(turnsAt(5, NOON));
    expect(await rig.check(NOON + MINUTE)).toEqual([]);
    await rig.record(turnAt(NOON));
    expect(await rig.check(NOON + 2 * MINUTE)).toEqual(['firing']);
    expect((await readingNow(rig)).text.en).toBe('6 requests in the last 15 min; usually 2');
  });

  test('needs three days of history, and its least number of turns', async () => {
    const rig = await watching(SPIKE);
    await rig.record([...turnAt(NOON - 2 * DAY, 'allow'), ...turnsAt(9, NOON)]);
    expect(await rig.check(NOON + MINUTE)).toEqual([]);
    expect((await readingNow(rig)).text.en).toContain('the usual level is not known yet');
    await rig.record(turnsAt(3, NOON + DAY + HOUR));
    expect(await rig.check(NOON + DAY + HOUR + MINUTE)).toEqual([]);
    await rig.record(turnAt(NOON + DAY + HOUR));
    expect(await rig.check(NOON + DAY + HOUR + 2 * MINUTE)).toEqual(['firing']);
  });
});

describe('any firing', () => {
  const ANY = { type: 'any', where: { rule: 'no-refunds' } };

  test('is one alert until it has been quiet, and spans sent again are no news', async () => {
    const rig = await watching(ANY);
    await rig.record([...turnAt(NOON - HOUR), ...turnAt(NOON, 'deny', { rule: 'other' })]);
    expect(await rig.check(NOON)).toEqual([]);
    const spans = turnAt(NOON + MINUTE);
    await rig.record(spans);
    expect(await rig.check(NOON + 2 * MINUTE)).toEqual(['firing']);
    await rig.record(turnAt(NOON + 10 * MINUTE));
    await rig.check(NOON + 11 * MINUTE);
    expect(await rig.check(NOON + 25 * MINUTE)).toEqual(['firing']);
    await rig.record(spans);
    expect(await rig.check(NOON + 26 * MINUTE)).toEqual(['cleared']);
    expect(await rig.check(NOON + DAY)).toEqual(['cleared']);
  });

  test('fires for the verdict of a long turn, although an earlier alert covered the turn’s start', async () => {
    const rig = await watching(ANY);
    const long = newTurn({ startMs: NOON + MINUTE, session: 'long' });
    await rig.record([...turnAt(NOON), long.root(), ...turnAt(NOON + 2 * MINUTE)]);
    await rig.check(NOON + 3 * MINUTE);
    expect(await rig.check(NOON + HOUR)).toEqual(['cleared']);
    await rig.record([long.verdict('deny', { rule: 'no-refunds' })]);
    expect(await rig.check(NOON + 2 * HOUR)).toEqual(['cleared', 'firing']);
    expect(await rig.sessions((await rig.history())[1].reading.filter)).toEqual(['long']);
  });

  test('can name a finding', async () => {
    const rig = await watching({ type: 'any', where: { finding: 'ran_despite_verdict' } });
    await rig.record(turnAt(NOON));
    expect(await rig.check(NOON)).toEqual([]);
    const turn = newTurn({ startMs: NOON });
    await rig.record([turn.verdict('deny', { tool: 'refund' }), turn.tool('refund'), turn.root()]);
    expect(await rig.check(NOON + MINUTE)).toEqual(['firing']);
    expect((await rig.history())[0].rule.condition.zh).toBe('出现任意一次请求（疑点：未获许可仍执行）');
  });
});

describe('a budget', () => {
  const BUDGET = { type: 'budget', daily: '0.3 CNY', tz: 'Asia/Kathmandu' };
  const MIDNIGHT = Date.parse('2025-06-11T00:00:00+05:45');

  function spend(startMs: number, amount: number, currency = 'CNY') {
    const turn = newTurn({ startMs });
    return [turn.tool('sms', {}, { 'decision.cost.amount': amount, 'decision.cost.currency': currency }), turn.root()];
  }

  test('fires past the amount, resolves at local midnight, and each day is an alert of its own', async () => {
    const rig = await watching(BUDGET);
    await rig.record([...spend(MIDNIGHT - DAY - 1, 9), ...spend(MIDNIGHT - DAY, 0.1), ...spend(NOON, 0.2)]);
    expect(await rig.check(NOON + MINUTE)).toEqual([]);
    await rig.record(spend(NOON, 0.01));
    expect(await rig.check(NOON + 2 * MINUTE)).toEqual(['firing']);
    expect(await rig.check(MIDNIGHT - 1000)).toEqual(['firing']);
    await rig.record(spend(MIDNIGHT, 1));
    expect(await rig.check(MIDNIGHT + MINUTE)).toEqual(['cleared', 'firing']);
    expect(await rig.check(MIDNIGHT + DAY)).toEqual(['cleared', 'cleared']);
    expect((await rig.history()).map(({ reading }) => reading.text.en)).toEqual([
      '0.31 CNY spent on 2025-06-10',
      '1 CNY spent on 2025-06-11',
    ]);
  });

  test('fires for a day whose last turn is reported after midnight', async () => {
    const rig = await watching(BUDGET);
    await rig.check(NOON);
    await rig.record(spend(MIDNIGHT - 1000, 1));
    expect(await rig.check(MIDNIGHT + MINUTE)).toEqual(['firing']);
    expect(await rig.check(MIDNIGHT + 2 * MINUTE)).toEqual(['cleared']);
    expect(await rig.check(MIDNIGHT + 3 * MINUTE)).toEqual(['cleared']);
  });

  test('converts only at a configured rate, and says what it left out', async () => {
    const rig = await watching({ ...BUDGET, daily: '5 USD' }, { currency: 'CNY', rates: { USD: 7 } });
    const unpriced = newTurn({ startMs: NOON });
    await rig.record([
      ...spend(NOON, 14),
      ...spend(NOON, 1, 'USD'),
      ...spend(NOON, 100, 'EUR'),
      unpriced.chat(10, 10, { 'gen_ai.request.model': 'home-made' }),
      unpriced.tool('free'),
      unpriced.root(),
    ]);
    expect(await rig.check(NOON + MINUTE)).toEqual([]);
    expect((await readingNow(rig)).text.en).toBe('3 USD spent on 2025-06-10, besides 2 calls with no price in USD');
  });
});

describe('silence', () => {
  const SILENCE = { type: 'silence', where: { agent: 'support' }, window: '30m' };

  test('counts from the end of the agent’s last turn, and lasts until its next', async () => {
    const rig = await watching(SILENCE);
    const [root] = turnAt(NOON - 2 * HOUR).slice(-1);
    await rig.record([
      { ...root, endTimeUnixNano: `${NOON}000000` },
      ...turnAt(NOON + 29 * MINUTE, 'allow', { agent: 'billing' }),
    ]);
    await rig.check(NOON);
    expect(await rig.check(NOON + 29 * MINUTE)).toEqual([]);
    expect(await rig.check(NOON + 30 * MINUTE)).toEqual(['firing']);
    expect(await rig.check(NOON + 9 * DAY)).toEqual(['firing']);
    await rig.record(turnAt(NOON + 9 * DAY + 3 * MINUTE));
    expect(await rig.check(NOON + 9 * DAY + MINUTE)).toEqual(['cleared']);
  });

  test('fires for an agent that was never seen, once the window has passed', async () => {
    const rig = await watching(SILENCE);
    expect([await rig.check(NOON), await rig.check(NOON + 29 * MINUTE)]).toEqual([[], []]);
    expect(await rig.check(NOON + 30 * MINUTE)).toEqual(['firing']);
  });

  test('gives exporters a minute to catch up with a collector that has just started', async () => {
    const rig = await watching(SILENCE);
    await rig.record(turnAt(NOON - 2 * HOUR));
    expect([await rig.check(NOON), await rig.check(NOON + MINUTE)]).toEqual([[], ['firing']]);
  });
});
