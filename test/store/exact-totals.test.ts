import { expect, test } from 'vitest';
import { createRandom } from '../../bench/support/load/random.ts';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { allSessions, deliver, generateBatches, sessionIds, settledTotals, trueTotals } from '../support/load.ts';
import { newTurn } from '../support/otlp.ts';

/** Without times of arrival, and the finding that compares a turn with those that arrived before it. */
const withoutArrival = (view) =>
  JSON.parse(JSON.stringify(view), (key, value) => {
    if (key === 'arrivedAt' || key === 'lateMs') return undefined;
    return key === 'findings' ? value.filter((finding) => (finding.kind ?? finding) !== 'unusual_cost') : value;
  });

describeOnEachDatabase('derived tables', (newDatabase) => {
  test('late, repeated and reordered spans give the same totals, lists and turns, and so does reindex', async () => {
    const spans = [...generateBatches({ spans: 1200, seed: 5 })].flat();
    const random = createRandom(6);
    const shuffled = random.sample([...spans, ...random.sample(spans, 400)], spans.length + 400);
    const batches = [];
    while (shuffled.length > 0) batches.push(shuffled.splice(0, random.int(1, 60)));

    await using tidy = await startCollector({ db: await newDatabase(), env: { NAVLOG_REDACTION_KEY: 'k'.repeat(20) } });
    await using messy = await startCollector({
      db: await newDatabase(),
      env: { NAVLOG_REDACTION_KEY: 'k'.repeat(20) },
    });
    await deliver([tidy], [spans]);
    await Promise.all(
      [0, 1, 2].map((lane) =>
        deliver(
          [messy],
          batches.filter((_, index) => index % 3 === lane),
        ),
      ),
    );

    const view = async (collector) => {
      await collector.settle();
      const sessions = await allSessions(collector, { limit: 17 });
      const turns = await Promise.all(sessions.map(({ id }) => collector.get(`sessions/${id}`)));
      return withoutArrival({
        sessions,
        turns,
        stats: await collector.get('stats', { interval: 'hour' }),
        found: await sessionIds(collector, { q: '退款' }),
      });
    };
    const expected = await view(tidy);
    expect(expected.stats.totals).toEqual(trueTotals(spans));
    expect(await view(messy)).toEqual(expected);

    const db = await openDatabase(messy.db);
    await db.write(async (trx) => {
      await trx.updateTable('buckets').set({ turns: 99 }).execute();
      await trx.deleteFrom('sessions').execute();
      await trx.deleteFrom('summaries').where('trace_key', '<', 50).execute();
    });
    await db.close();
    const { code, stderr } = await messy.navlog(['reindex']);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/Traces reindexed: \d+ of \d+ \(100%\)/)]);
    expect(await view(messy)).toEqual(expected);
  });

  test('rare, common and long-gone words are all paged through whole, newest first', async () => {
    await using collector = await startCollector({ db: await newDatabase() });
    const words = (index) =>
      ['everywhere', index % 500 === 0 ? 'seldom' : 'often', index < 1100 ? 'bygone' : ''].join(' ');
    const turns = Array.from({ length: 2400 }, (_, index) => newTurn({ startMs: 1_700_000_000_000 + index * 1000 }));
    await collector.send(turns.map((turn, index) => turn.root(words(index))));
    for (const q of ['everywhere', 'often', 'seldom', 'bygone']) {
      const expected = turns.filter((_, index) => words(index).includes(q)).map(({ session }) => session);
      expect(await sessionIds(collector, { q, limit: 300 }), q).toEqual(expected.reverse());
    }
  });

  test('a common word is found in sessions that run on past later ones, in any period', async () => {
    await using collector = await startCollector({ db: await newDatabase() });
    const random = createRandom(8);
    const turns = Array.from({ length: 3000 }, (_, index) => ({
      session: `s-${random.int(0, 1999)}`,
      startMs: 1_700_000_000_000 + index * 1000,
      input: random.chance(0.4) ? 'common' : 'other',
    }));
    await collector.send(turns.map((turn) => newTurn(turn).root(turn.input)));
    const newestFirst = [...new Set(turns.map(({ session }) => session))].reverse();
    for (const [first, end] of [
      [0, 2999],
      [1500, 2500],
    ]) {
      const matches = turns.slice(first, end).filter(({ input }) => input === 'common');
      const expected = newestFirst.filter((id) => matches.some(({ session }) => session === id));
      const [from, to] = [first, end].map((index) => new Date(turns[index].startMs).toISOString());
      expect(await sessionIds(collector, { q: 'common', from, to, limit: 20 })).toEqual(expected);
    }
  });

  test('reindex prices old turns by the prices of today', async () => {
    const db = await newDatabase();
    const env = { NAVLOG_REDACTION_KEY: 'k'.repeat(20) };
    const turn = newTurn();
    await using before = await startCollector({ db, env });
    await before.send([turn.chat(1_000_000, 0, { 'gen_ai.request.model': 'house-model' }), turn.root()]);
    expect((await before.get('sessions')).sessions[0]).toMatchObject({ cost: {}, unpricedCalls: 1 });
    await before.kill();

    const prices = { models: [{ model: 'house-model', currency: 'CNY', input: 2, output: 8 }] };
    await using after = await startCollector({ db, env, config: { prices } });
    await after.navlog(['reindex']);
    expect((await after.get('sessions')).sessions[0]).toMatchObject({ cost: { CNY: 2 }, unpricedCalls: 0 });
    expect((await settledTotals(after)).turns).toBe(1);
  });
});
