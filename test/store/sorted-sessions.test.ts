import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';

const START_MS = Date.UTC(2026, 2, 1);
const HOUR_MS = 3_600_000;
const RATES = { dashboard: { currency: 'CNY', rates: { USD: 8 } } };

function spansOf({ session, hour = 0, amount = undefined, currency = 'CNY', agent = 'support', text = 'Hello' }) {
  const turn = newTurn({ session, agent, startMs: START_MS + hour * HOUR_MS });
  const cost = { 'decision.cost.amount': amount, 'decision.cost.currency': currency };
  return [turn.chat(1, 1, amount === undefined ? { 'gen_ai.request.model': 'homemade' } : cost), turn.root(text)];
}

async function store(collector: TestCollector, turns) {
  await collector.send(turns.flatMap(spansOf));
  await collector.settle();
}

async function everyPage(collector: TestCollector, query: object) {
  const sessions = [];
  for (let cursor = {}; ; ) {
    const page = await collector.get('sessions', { ...query, ...cursor });
    sessions.push(...page.sessions);
    if (!page.nextCursor) return sessions;
    cursor = { cursor: page.nextCursor };
  }
}

const idsOf = (sessions) => sessions.map(({ id }) => id);

describeOnEachDatabase('the order and period of the session list', (newDatabase) => {
  const start = async (config = {}) => startCollector({ db: await newDatabase(), env: SHARED_KEY, config });

  test('agrees with a plain sort, page by page, under filters and searches', async () => {
    await using collector = await start(RATES);
    const turn = fc.record({
      session: fc.nat(499).map((number) => `s${number}`),
      hour: fc.nat(96),
      amount: fc.option(fc.nat(12), { nil: undefined }),
      currency: fc.constantFrom('CNY', 'USD'),
      agent: fc.constantFrom('support', 'billing'),
      text: fc.nat(19).map((number) => (number === 0 ? 'zebra' : 'kettle')),
    });
    // More matches than count as rare, so that the list is walked too.
    const turns = await fc.sample(turn, { seed: 16, numRuns: 1200, unbiased: true });
    await store(collector, turns);
    const bySession = Map.groupBy(turns, ({ session }) => session);
    const measures = {
      cost: (own) =>
        own.every(({ amount }) => amount === undefined)
          ? -1
          : own.reduce((sum, { amount = 0, currency }) => sum + amount * (currency === 'USD' ? 8 : 1), 0),
      duration: (own) => Math.max(...own.map(({ hour }) => hour)) - Math.min(...own.map(({ hour }) => hour)),
    };
    const queries = [
      [{}, () => true],
      [{ q: 'kettle' }, ({ text }) => text === 'kettle'],
      [{ q: 'zebra', agent: 'billing' }, ({ text, agent }) => text === 'zebra' && agent === 'billing'],
      [
        { q: 'kettle', from: '2026-03-02', to: '2026-03-02' },
        ({ text, hour }) => text === 'kettle' && hour >= 24 && hour < 48,
      ],
      [{ minCost: 11 }, ({ amount }) => amount >= 11],
    ];
    for (const [sort, measure] of Object.entries(measures)) {
      for (const [query, meets] of queries) {
        const listed = await everyPage(collector, { ...query, sort, limit: 37 });
        const wanted = [...new Set(turns.filter(meets).map(({ session }) => session))];
        const values = (ids) => ids.map((id) => measure(bySession.get(id)));
        expect(idsOf(listed).sort()).toEqual(wanted.sort());
        expect(values(idsOf(listed))).toEqual(values(wanted).sort((a, b) => b - a));
        if ('q' in query) expect(new Set(listed.map(({ input }) => input))).toEqual(new Set([query.q]));
      }
    }
  });

  test('keeps apart the currencies that have no rate, puts unknown last, and follows new turns', async () => {
    await using collector = await start(RATES);
    await store(collector, [
      { session: 'unknown', hour: 9 },
      { session: 'free', amount: 0 },
      { session: 'yen', amount: 900, currency: 'JPY' },
      { session: 'yuan', amount: 7 },
      { session: 'dollar', amount: 1, currency: 'USD' },
    ]);
    const { sessions, rankedIn } = await collector.get('sessions', { sort: 'cost' });
    expect(idsOf(sessions)).toEqual(['dollar', 'yuan', 'yen', 'free', 'unknown']);
    expect(sessions.slice(0, 3).map(({ convertedCost }) => convertedCost)).toEqual([{ CNY: 8 }, null, null]);
    expect(rankedIn).toEqual(['CNY', 'JPY']);
    expect(await everyPage(collector, { sort: 'cost', limit: 1 })).toEqual(sessions);

    await store(collector, [{ session: 'yuan', hour: 2, amount: 2 }]);
    for (const sort of ['cost', 'duration'])
      expect((await collector.get('sessions', { sort })).sessions[0]).toMatchObject({ id: 'yuan', cost: { CNY: 9 } });

    const { nextCursor: cursor } = await collector.get('sessions', { sort: 'cost', limit: 1 });
    await expect(collector.get('sessions', { cursor })).rejects.toThrow(/400.*belongs to sort=cost/);
    await expect(collector.get('sessions', { sort: 'price' })).rejects.toThrow(/400.*sort/);
  });

  test('a date is the whole day in the zone, in the API and on the command line', async () => {
    await using collector = await start();
    await store(
      collector,
      [0, 15, 16, 23, 24].map((hour) => ({ session: `h${hour}`, hour })),
    );
    const day = { from: '2026-03-01', to: '2026-03-01' };
    const inShanghai = { ...day, tz: 'Asia/Shanghai' };
    expect(idsOf(await everyPage(collector, day))).toEqual(['h23', 'h16', 'h15', 'h0']);
    expect(idsOf(await everyPage(collector, inShanghai))).toEqual(['h15', 'h0']);
    expect(idsOf(await everyPage(collector, { ...inShanghai, from: '2026-03-01T09:00' }))).toEqual(['h15']);
    expect((await collector.get('session-count', inShanghai)).total).toBe(2);
    expect((await collector.get('stats', inShanghai)).totals.turns).toBe(2);
    const { stdout } = await collector.navlog([
      'stats',
      '--json',
      '--from',
      day.from,
      '--to',
      day.to,
      '--tz',
      'Asia/Shanghai',
    ]);
    expect(JSON.parse(stdout).current).toMatchObject({ turns: 2, to: '2026-03-01T16:00:00.000Z' });
    await expect(collector.get('sessions', { from: '2026-02-30' })).rejects.toThrow(/400.*from.*ISO 8601/);
  });
});
