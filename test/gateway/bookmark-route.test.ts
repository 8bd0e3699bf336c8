import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { forgetBookmarks, sweep } from '../../packages/collector/src/features/bookmarks/forget.ts';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { navlog, startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { hex, newTurn } from '../support/otlp.ts';
import { useTwoCollectors } from '../support/two-collectors.ts';

const DAY_MS = 86_400_000;
const NOTHING = { left: [], used: [], heard: [], ending: [], claims: [] };

const bookmark = (keys, state = {}) => ({ id: randomUUID(), keys, state });
const waiting = (keys, traceId = hex(16)) =>
  bookmark(keys, { turn: { traceId, spanId: hex(8), startMs: 1, leftAtMs: 2, madeIds: [] } });
const claimOf = (keys, retryKey = 'none') => ({ id: randomUUID(), retryKey, keys });

function gatewayAt(collector: TestCollector, group: string) {
  const gateway = randomUUID();
  const report = (parts = {}) => collector.post('agent/bookmarks', { gateway, group, ...NOTHING, ...parts });
  const claim = async (...asked) => (await report({ claims: [claimOf(...asked)] })).claimed[0];
  return { report, claim };
}

describeOnEachDatabase('bookmarks at two collectors', (newDatabase) => {
  let collectors: TestCollector[];
  useTwoCollectors(newDatabase, (started) => (collectors = started));
  const twoGateways = (group = randomUUID()) => collectors.map((collector) => gatewayAt(collector, group));

  test('each is won by one claimant', async () => {
    const gateways = twoGateways();
    const left = Array.from({ length: 20 }, () => bookmark(['same']));
    await gateways[0].report({ left });
    const claimed = await Promise.all(Array.from({ length: 30 }, (_, index) => gateways[index % 2].claim(['same'])));
    const won = claimed.filter(({ status }) => status === 'open').map(({ id }) => id);
    expect(won.sort()).toEqual(left.map(({ id }) => id).sort());
  });

  test('the surest key decides, a used one keeps two keys, and other groups see none', async () => {
    const [one, two] = twoGateways();
    const [own, loose] = [bookmark(['a', 'b', 'c', 'd'], { session: hex(16) }), bookmark(['d'])];
    await one.report({ left: [own, loose] });
    expect(await twoGateways()[0].claim(['a'])).toBeNull();
    expect(await two.claim(['x', 'b', 'c', 'd'])).toEqual({
      ...own,
      keys: undefined,
      status: 'open',
      isRetry: false,
      rank: 1,
    });
    expect(await two.claim(['c', 'd'])).toMatchObject({ id: own.id, status: 'used' });
    expect(await two.claim(['a'], 'b')).toBeNull();
    expect(await two.claim(['b'], 'd')).toMatchObject({ id: loose.id, status: 'open', isRetry: true });
  });

  test('a repeated report changes nothing, and gets the same answer', async () => {
    const [one, two] = twoGateways();
    const [first, second, third] = [1, 2, 3].map(() => bookmark(['same']));
    const report = { left: [first, second, third], used: [{ id: third.id, keys: [] }], claims: [claimOf(['same'])] };
    const answer = await one.report(report);
    expect(answer.claimed).toMatchObject([{ id: second.id, status: 'open' }]);
    expect(await one.report(report)).toEqual(answer);
    expect(await one.report({ claims: report.claims })).toEqual(answer);
    expect(await two.claim(['same'])).toMatchObject({ id: first.id, status: 'open' });
  });

  test('a turn is either taken or ended, and its gateway is told until it has heard', async () => {
    const [one, two] = twoGateways();
    const [taken, ended] = [waiting(['taken']), waiting(['ended'])];
    expect(await one.report({ left: [taken, ended] })).toEqual({ hasPeers: false, taken: [], claimed: [] });
    await two.claim(['taken']);
    expect(await one.report({ ending: [taken.id, ended.id] })).toMatchObject({ hasPeers: true, taken: [taken.id] });
    expect(await two.claim(['ended'])).toMatchObject({ status: 'ended' });
    expect((await one.report()).taken).toEqual([taken.id]);
    await two.report({ isLeaving: true });
    expect(await one.report({ heard: [taken.id] })).toMatchObject({ hasPeers: false, taken: [] });
  });
});

describeOnEachDatabase('stored bookmarks', (newDatabase) => {
  const TABLES = ['bookmarks', 'bookmark_keys', 'gateways'];
  const rowsIn = (db) => Promise.all(TABLES.map((table) => db.read.selectFrom(table).selectAll().execute()));
  const countsIn = async (db) => (await rowsIn(db)).map(({ length }) => length);

  test('hold no key, are copied, and go with their session or their age', async () => {
    await using source = await startCollector({ env: SHARED_KEY });
    const session = hex(16);
    const { traceId, root } = newTurn({ session });
    await source.send([root('Hello', 'Hi')]);
    const others = ['old', 'used', 'new'].map((key) => bookmark([key]));
    const left = [bookmark(['a-secret-digest', 'b'], { session }), waiting(['c'], traceId), ...others];
    await gatewayAt(source, 'an-agent').report({ left });
    const url = await newDatabase();
    expect(await navlog(['copy', '--from', source.db, '--to', url], { env: SHARED_KEY })).toMatchObject({ code: 0 });

    await using collector = await startCollector({ db: url, env: SHARED_KEY });
    const gateway = gatewayAt(collector, 'an-agent');
    expect(await gateway.claim(['used'])).toMatchObject({ id: others[1].id, status: 'open' });
    await gateway.report({ left: [bookmark(['later'])] });
    const db = await openDatabase(collector.db);
    try {
      expect(JSON.stringify(await rowsIn(db))).not.toMatch(/a-secret-digest|an-agent/);
      expect(await countsIn(db)).toEqual([6, 7, 2]);
      expect(await collector.navlog(['erase', '--session', session, '--yes'])).toMatchObject({ code: 0 });
      expect(await countsIn(db)).toEqual([4, 4, 2]);
      await sweep(db, Date.now() + 2 * DAY_MS);
      expect(await countsIn(db)).toEqual([3, 3, 0]);
      expect(await db.write((trx) => forgetBookmarks.expire?.(trx, Date.now() - DAY_MS))).toBe(0);
      await sweep(db, Date.now() + 8 * DAY_MS);
      await gateway.report({ left: [bookmark(['last'])] });
      expect(await db.write((trx) => forgetBookmarks.expire?.(trx, Date.now() + 1))).toBe(1);
      expect(await countsIn(db)).toEqual([0, 0, 1]);
    } finally {
      await db.close();
    }
  });
});
