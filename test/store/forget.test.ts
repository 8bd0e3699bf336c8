import { existsSync, readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { decompress } from '../../packages/collector/src/store/format/compression.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { deliver, generateBatches, sessionIds, settledTotals, trueTotals } from '../support/load.ts';
import { newTurn } from '../support/otlp.ts';

const DAY_MS = 86_400_000;

/** Every row with its blobs unpacked, and for SQLite, the raw bytes of the file and its WAL as well. */
async function everythingStored(collector) {
  const db = await openDatabase(collector.db);
  const tables = [...(await db.tableNames()), ...(db.kind === 'postgres' ? ['search'] : [])];
  const texts = [collector.output];
  for (const table of tables) {
    const cells = (await db.read.selectFrom(table).selectAll().execute()).flatMap(Object.values);
    texts.push(...cells.map((cell) => (cell instanceof Uint8Array ? decompress(cell) : String(cell))));
  }
  await db.close();
  for (const file of [collector.db, `${collector.db}-wal`])
    if (existsSync(file)) texts.push(readFileSync(file, 'utf8'));
  return texts.join('\n');
}

async function auditLog(collector) {
  const db = await openDatabase(collector.db);
  return db.read
    .selectFrom('audit_log')
    .selectAll()
    .execute()
    .finally(() => db.close());
}

describeOnEachDatabase('retention', (newDatabase) => {
  test('removes old content during ingest and gives the space back, while the counts remain', async () => {
    await using collector = await startCollector({ db: await newDatabase() });
    const old = [...generateBatches({ spans: 8000, now: Date.now() - 40 * DAY_MS })];
    const fresh = [...generateBatches({ spans: 300, seed: 2, batch: 20 })];
    const [early, late] = [
      newTurn({ session: 'long-lived', startMs: Date.now() - 31 * DAY_MS }),
      newTurn({ session: 'long-lived' }),
    ];
    const unsetClock = newTurn({ startMs: 0 });
    await deliver([collector], old);
    await collector.send([early.root('a quokka question'), late.root('a recent question'), unsetClock.root()]);
    const before = await settledTotals(collector);
    await collector.kill();
    const isSqlite = !collector.db.startsWith('postgres');
    const bytesBefore = isSqlite && statSync(collector.db).size;

    await collector.start(['--retention', '30d']);
    await deliver([collector], fresh);
    const added = trueTotals(fresh.flat());
    await expect.poll(async () => (await sessionIds(collector, { limit: 1000 })).length).toBe(added.sessions + 2);
    await expect
      .poll(async () => (await collector.get('sessions/long-lived')).turns.map(({ input }) => input))
      .toEqual(['a recent question']);
    expect(await sessionIds(collector, { q: 'quokka' })).toEqual([]);
    if (isSqlite) await expect.poll(() => statSync(collector.db).size).toBeLessThan(bytesBefore / 2);

    const after = await settledTotals(collector);
    expect([after.turns, after.sessions, after.verdicts.deny]).toEqual([
      before.turns + added.turns,
      before.sessions + added.sessions,
      before.verdicts.deny + added.verdicts.deny,
    ]);
    await collector.send([early.tool()]);
    await collector.navlog(['reindex']);
    expect(await settledTotals(collector)).toEqual(after);
  });
});

describeOnEachDatabase('erasure', (newDatabase) => {
  async function withTwoCustomers() {
    const collector = await startCollector({ db: await newDatabase() });
    const turns = [
      newTurn({ session: 'wombat-chat', user: 'wombat-user' }),
      newTurn({ session: 'wombat-chat', user: 'wombat-user' }),
      newTurn({ session: 'kept', user: 'other' }),
    ];
    const instructions = `The customer is a xylophonist. ${'Be brief and kind. '.repeat(30)}`;
    await collector.send([
      turns[0].chat(100, 10, {
        'gen_ai.system_instructions': instructions,
        'vendor.note': '{"by":"\\u6b27\\u9633\\u950b"}',
      }),
    ]);
    await collector.send([
      turns[0].verdict('deny'),
      turns[0].root('Call 13912345678 about my xylophon, order A1'),
      turns[1].root('Any news of the xylophon?'),
      turns[2].root('Where is order A10?'),
    ]);
    return collector;
  }

  test.each([
    ['--user', 'wombat-user'],
    ['--session', 'wombat-chat'],
    ['--value', '+86 139 1234 5678'],
    ['--value', '欧阳锋'],
    ['--value', 'a1'],
  ])('%s %s leaves nothing in tables, blobs, the index or the WAL', async (flag, text) => {
    await using collector = await withTwoCustomers();
    expect(await everythingStored(collector)).toMatch(/xylophonist/);
    const { code, stdout } = await collector.navlog(['erase', flag, text, '--yes']);
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(/To erase: sessions: 1, turns: 2, spans: 4\n {2}wombat-chat\nErased: sessions: 1/),
    ]);

    expect(await everythingStored(collector)).not.toMatch(/ylophon|wombat|\[phone:/);
    expect(await sessionIds(collector)).toEqual(['kept']);
    expect(await sessionIds(collector, { q: 'A10' })).toEqual(['kept']);
    expect(await settledTotals(collector)).toMatchObject({ spans: 1, sessions: 1, turns: 1, verdicts: { deny: 0 } });
    expect(await auditLog(collector)).toMatchObject([
      { action: `erasure.${flag.slice(2)}`, details: '{"sessions":1,"turns":2,"spans":4}' },
    ]);
  });

  test('nothing goes without a confirmation, and the API erases too, with traces that are no turn', async () => {
    await using collector = await withTwoCustomers();
    await collector.send([newTurn().span('GET /profile', { 'user.id': 'wombat-user' })]);
    expect(await collector.navlog(['erase', '--user', 'wombat-user'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Add --yes'),
    });
    expect((await collector.navlog(['erase', '--user', 'a', '--session', 'b'])).stderr).toContain('exactly one');
    expect(await collector.post('erasures', { user: 'wombat-user' })).toMatchObject({
      erased: false,
      sessionIds: ['wombat-chat'],
      spans: 5,
    });
    expect(await sessionIds(collector)).toHaveLength(2);

    expect(await collector.post('erasures', { user: 'wombat-user', confirm: true })).toMatchObject({
      erased: true,
      turns: 2,
    });
    expect(await everythingStored(collector)).not.toMatch(/ylophon|wombat/);
    await collector.send([newTurn({ session: 'afterwards' }).root()]);
    expect(await sessionIds(collector)).toEqual(['afterwards', 'kept']);
  });
});
