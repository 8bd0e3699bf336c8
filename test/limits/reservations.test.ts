import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { forgetShares, sweep } from '../../packages/collector/src/features/limits/forget.ts';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { navlog, scratchDir, startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { useTwoCollectors } from '../support/two-collectors.ts';
import { claim, DAY_MS, newName, reserve, usedBy } from './refunds.ts';

const START_MS = Date.parse('2026-03-01T00:00:00Z');
const at = (ms: number) => new Date(START_MS + ms).toISOString();

describeOnEachDatabase('reservations at two collectors', (newDatabase) => {
  let one: TestCollector;
  let two: TestCollector;
  useTwoCollectors(newDatabase, (started) => ([one, two] = started));

  test('exactly the limit passes, whichever order a call names its limits in', async () => {
    const [ann, bob] = [newName(), newName()];
    const answers = await Promise.all(
      Array.from({ length: 100 }, (_, index) => {
        const claims = [claim(ann, '0.1', { max: '3' }), claim(bob, '7')];
        return reserve(index % 2 ? one : two, index % 3 ? claims : claims.reverse());
      }),
    );
    expect(answers.filter(({ granted }) => granted)).toHaveLength(30);
    expect([await usedBy(one, ann), await usedBy(two, bob)]).toEqual(['3', '210']);
  });

  test('the calls of one request stand or fall together, and each sees those before it', async () => {
    const ann = newName();
    const ask = (...amounts: string[]) =>
      one.post('agent/reservations', {
        calls: amounts.map((amount) => ({ id: randomUUID(), claims: [claim(ann, amount)] })),
      });
    expect(await ask('300', '300')).toEqual({ granted: false, used: [['0'], ['300']] });
    expect(await ask('300', '200')).toEqual({ granted: true, used: [['0'], ['300']] });
    expect(await ask('0.000000000000000001')).toEqual({ granted: false, used: [['500']] });
  });

  test('a repeat gets the first answer and counts once, and so does a give-back', async () => {
    const [ann, id, refused] = [newName(), randomUUID(), randomUUID()];
    await reserve(one, [claim(ann, '100')]);
    const answers = await Promise.all([one, two, one].map((each) => reserve(each, [claim(ann, '400')], { id })));
    expect(answers).toEqual(Array(3).fill({ granted: true, used: [['100']] }));
    await reserve(one, [claim(ann, '1')], { id: refused });
    await Promise.all([one, two].map((each) => each.post('agent/releases', { ids: [id, id] })));
    expect((await reserve(two, [claim(ann, '1')], { id: refused })).granted).toBe(false);
    expect((await reserve(two, [claim(ann, '400')], { id })).granted).toBe(false);
    expect(await usedBy(one, ann)).toBe('100');
  });

  test('a give-back that overtakes its reservation wins', async () => {
    const [ann, id] = [newName(), randomUUID()];
    await two.post('agent/releases', { ids: [id] });
    expect((await reserve(one, [claim(ann, '400')], { id })).granted).toBe(false);
    expect(await usedBy(one, ann)).toBe('0');
  });

  test('a share counts until it is exactly a window old', async () => {
    const ann = newName();
    await reserve(one, [claim(ann, '400')], { at: at(0) });
    expect(await usedBy(one, ann, {}, at(DAY_MS - 1))).toBe('400');
    expect(await usedBy(one, ann, {}, at(DAY_MS))).toBe('0');
    expect(await usedBy(one, ann, { windowMs: 7 * DAY_MS }, at(DAY_MS))).toBe('400');
  });

  test('totals equal a plain sum, as time jumps about, windows change and shares go back', async () => {
    const ann = newName();
    let [seed, nowMs] = [17, 0];
    const random = (below: number) => {
      seed = (seed * 48271) % 2147483647;
      return seed % below;
    };
    const held: { id: string; atMs: number; amount: number }[] = [];
    for (let round = 0; round < 150; round++) {
      nowMs += random(10) === 0 ? random(60) - 30 : random(6) - 2;
      const [windowMs, amount, id] = [random(2) ? 8 : 20, random(90), randomUUID()];
      const release = random(4) === 0 ? held.splice(-1 - random(4), 1).map((share) => share.id) : [];
      const used = held.reduce((sum, each) => sum + (Math.abs(each.atMs - nowMs) < windowMs ? each.amount : 0), 0);
      const answer = await reserve(one, [claim(ann, `${amount}`, { windowMs })], { id, at: at(nowMs), release });
      expect(answer, `round ${round}`).toEqual({ granted: used + amount <= 500, used: [[`${used}`]] });
      if (answer.granted) held.push({ id, atMs: nowMs, amount });
    }
  });

  test('what was granted outlasts a kill', async () => {
    const [ann, id] = [newName(), randomUUID()];
    await reserve(one, [claim(ann, '400')], { id });
    await one.kill('SIGKILL');
    await one.start();
    expect(await reserve(one, [claim(ann, '400')], { id })).toEqual({ granted: true, used: [['0']] });
    expect(await reserve(one, [claim(ann, '101')])).toEqual({ granted: false, used: [['400']] });
  });

  test.each([
    ['a negative amount', [claim('ann', '-1')], /amount/],
    ['an exponent', [claim('ann', '1e999999999')], /amount/],
    ['no window', [claim('ann', '1', { windowMs: 0 })], /windowMs/],
    ['one account twice', [claim('ann', '1'), claim('ann', '2')], /named twice/],
  ])('%s is refused', async (_, claims, message) => {
    await expect(reserve(one, claims)).rejects.toThrow(new RegExp(`400.*${message.source}`));
  });
});

describeOnEachDatabase('stored shares', (newDatabase) => {
  const [USER, SESSION] = ['ann@example.com', 'a-talk-with-ann'];
  const claims = [
    claim(USER, '100'),
    claim(SESSION, '1', { per: 'session' }),
    claim('support', '100', { per: 'agent' }),
  ];
  const totals = (collector: TestCollector) =>
    Promise.all([USER, SESSION, 'support'].map((holder) => usedBy(collector, holder)));
  const TABLES = ['limit_shares', 'limit_totals', 'limit_answers'];
  const rowsIn = (db) => Promise.all(TABLES.map((table) => db.read.selectFrom(table).selectAll().execute()));

  test('hold no id, and go with the session or user whose total they are in', async () => {
    await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    await reserve(collector, claims);
    await reserve(collector, [claim(USER, '30')]);
    const db = await openDatabase(collector.db);
    const stored = JSON.stringify(await rowsIn(db)) + collector.writtenBytes();
    await db.close();
    for (const id of [USER, SESSION]) expect(stored).not.toContain(id);

    expect(await collector.navlog(['erase', '--session', SESSION, '--yes'])).toMatchObject({ code: 0 });
    expect(await totals(collector)).toEqual(['130', '0', '100']);
    expect(await collector.navlog(['erase', '--user', USER, '--yes'])).toMatchObject({ code: 0 });
    expect(await totals(collector)).toEqual(['0', '0', '100']);
  });

  test('are swept 35 days after they have left their window, and retention takes none that counts', async () => {
    await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    await reserve(collector, claims);
    await reserve(collector, [claim('bob', '5', { windowMs: 1 })]);
    const db = await openDatabase(collector.db);
    try {
      expect(await db.write((trx) => forgetShares.expire?.(trx, Date.now() + 9 * DAY_MS))).toBe(1);
      await sweep(db, Date.now() + 35 * DAY_MS);
      expect(await totals(collector)).toEqual(['100', '1', '100']);
      await sweep(db, Date.now() + 37 * DAY_MS);
      expect(await rowsIn(db)).toEqual([[], [], []]);
    } finally {
      await db.close();
    }
  });

  test('are copied to another database', async () => {
    await using source = await startCollector({ env: SHARED_KEY });
    await reserve(source, claims);
    const db = await newDatabase();
    expect(await navlog(['copy', '--from', source.db, '--to', db], { env: SHARED_KEY })).toMatchObject({ code: 0 });
    await using copy = await startCollector({ db, env: SHARED_KEY });
    expect(await totals(copy)).toEqual(['100', '1', '100']);
  });
});

test('a backup holds the shares', async () => {
  await using source = await startCollector({ env: SHARED_KEY });
  await reserve(source, [claim('ann', '100')]);
  const db = join(scratchDir(), 'backup.db');
  expect(await source.navlog(['backup', db])).toMatchObject({ code: 0 });
  await using restored = await startCollector({ db, env: SHARED_KEY });
  expect(await usedBy(restored, 'ann')).toBe('100');
});
