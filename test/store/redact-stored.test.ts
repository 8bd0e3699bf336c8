import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { redactAll } from '../../packages/collector/src/features/reword/redact-all.ts';
import { unfinishedWarnings } from '../../packages/collector/src/features/reword/unfinished.ts';
import { redactionConfigSchema } from '../../packages/collector/src/pipeline/redact/config.ts';
import { readConfig } from '../../packages/collector/src/server/config.ts';
import { FEATURES } from '../../packages/collector/src/server/features.ts';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { decide, openRequest } from '../approvals/requests.ts';
import { FIXTURE_KEY, FORMATS } from '../formats/stored-answers.ts';
import { scratchDir, startCollector } from '../support/collector.ts';
import { describeOnEachDatabase, describeWithPostgres } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';
import { startPostgres } from '../support/postgres-server.ts';
import { storedText } from './stored-text.ts';
import { derivedState, openWriter } from './writers.ts';

const env = { NAVLOG_REDACTION_KEY: FIXTURE_KEY };
const fixture = (file) => join(FORMATS, '0.1.0', file);
/** Between them they are in every table of the fixture that holds words. */
const WORDS = ['refund-limit', 'torn sofa', '沙发', 'Photos confirm', 'Refused here', 'Help with orders', 'u-7'];
const RULES = { redaction: { patterns: { word: [...WORDS, '^refund$'] } } };
const quietly = (_, work) => work(() => {});

async function textOf(location) {
  const db = await openDatabase(location, { features: FEATURES });
  return storedText(db).finally(() => db.close());
}

async function redactFixture(db) {
  const before = await textOf(db);
  expect(WORDS.filter((word) => !before.includes(word))).toEqual([]);
  const { token, recorded } = JSON.parse(readFileSync(fixture('answers.json'), 'utf8'));
  await using collector = await startCollector({ db, env, token, config: RULES });
  const result = await collector.navlog(['reindex', '--redact']);
  expect(result).toMatchObject({ code: 0, stderr: expect.stringMatching(/Traces redacted: (\d+) of \1/) });

  const after = await textOf(db);
  expect(WORDS.filter((word) => after.includes(word))).toEqual([]);
  expect(after).toMatch(/audit_log: .*redaction\.finished/);
  expect((await collector.get('stats')).totals).toMatchObject(recorded.totals);
  const { sessions } = await collector.get('sessions', { user: 'u-7' });
  expect(sessions).toMatchObject([{ id: expect.stringMatching(/^\[word:/) }]);
  const { incidents } = await collector.get('incidents', { session: 'refund' });
  expect(incidents).toMatchObject([{ sessionId: sessions[0].id }]);
  expect(after.match(/^retention_holds: [^,]*/gm)).toEqual([`retention_holds: ${sessions[0].id}`]);
  expect(after.match(/^approvals: .*/m)[0]).toContain(sessions[0].id);
}

test('what 0.1.0 stored in SQLite is redacted beside a collector, and its files keep no copy', async () => {
  const dir = scratchDir();
  onTestFinished(() => rmSync(dir, { recursive: true }));
  copyFileSync(fixture('navlog.db'), join(dir, 'navlog.db'));
  await redactFixture(join(dir, 'navlog.db'));
  const bytes = Buffer.concat(readdirSync(dir).map((name) => readFileSync(join(dir, name))));
  expect(WORDS.filter((word) => bytes.includes(word))).toEqual([]);
});

describeWithPostgres('what 0.1.0 stored in PostgreSQL', () => {
  test('is redacted beside a collector', async () => {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    const url = await server.newDatabase();
    await server.query(url, readFileSync(fixture('postgres.sql'), 'utf8'));
    await redactFixture(url);
  });
});

test('a session’s requests and incident lose what it learns, and incidents merge when two sessions become one', async () => {
  await using collector = await startCollector();
  const { traceId, root } = newTurn({ session: 'member-77' });
  await collector.send([root('it is zorvath')]);
  await openRequest(collector, { traceId, sessionId: 'member-77', input: 'it is zorvath' });
  const { id } = await collector.post('incidents', { sessionId: 'member-77' });
  const giving = newTurn({ session: 'member-77' });
  await collector.send([giving.tool('profile', { result: '{"first_name":"Zorvath"}' }), giving.root()]);
  const { summary } = await collector.post(`incidents/${id}`, { summary: 'Older: ask zorvath' }, 'PATCH');
  expect(summary).toMatch(/^Older: ask \[name:/);
  await expect.poll(() => textOf(collector.db), { timeout: 20_000, interval: 300 }).not.toMatch(/zorvath/i);
  const later = await openRequest(collector, { traceId, sessionId: 'member-77', input: 'zorvath again' });
  await decide(collector, later, 'ann', 'approve', 'ok for zorvath');
  expect(await textOf(collector.db)).not.toMatch(/zorvath/i);

  await collector.kill();
  writeFileSync(
    join(collector.dir, 'config.yaml'),
    JSON.stringify({ redaction: { patterns: { member: ['member-\\d+'] } } }),
  );
  await collector.start();
  await collector.send([newTurn({ session: 'member-77' }).root()]);
  const [newer] = (await collector.get('sessions')).sessions.filter((session) => session.id !== 'member-77');
  await collector.post('incidents', { sessionId: newer.id });
  expect(await collector.navlog(['reindex', '--redact'])).toMatchObject({ code: 0 });
  expect((await collector.get('stats')).totals).toMatchObject({ sessions: 1, turns: 3 });
  const { incidents } = await collector.get('incidents');
  expect(incidents).toMatchObject([{ sessionId: newer.id }]);
  expect((await collector.get(`incidents/${incidents[0].id}`)).summary).toContain(summary);
  expect(collector.writtenBytes().toString('latin1')).not.toMatch(/member-77|zorvath/i);
});

describeOnEachDatabase('a rebuild', (newDatabase) => {
  const withRules = (location, redaction) =>
    openWriter(location, { ...readConfig(undefined), redaction: redactionConfigSchema.parse(redaction) }, FEATURES);

  test('carries the values that were stored only as markers', async () => {
    const writer = await withRules(await newDatabase(), {});
    const marked = Object.entries({ first_name: 'Zorvath', 姓名: '王牌', phone: '5550134' });
    const result = JSON.stringify(
      Object.fromEntries(marked.map(([key, value]) => [key, writer.redactor.attribute(key, value)])),
    );
    const [earlier, giving] = [newTurn({ session: 's' }), newTurn({ session: 's' })];
    await writer.send([
      earlier.root('it is zorvath, 一张王牌, 555-0134'),
      giving.tool('profile', { result }),
      giving.root(),
    ]);
    expect(await storedText(writer.db)).toContain('it is zorvath, 一张王牌, 555-0134');
    await redactAll(writer.host, 'test', quietly);
    expect(await storedText(writer.db)).not.toMatch(/zorvath|王牌|555-0134/);
  });

  test('redacts the ids and tags of expired turns, and says that it is unfinished until it has', async () => {
    const location = await newDatabase();
    const before = await withRules(location, {});
    const [old, recent] = [9e8, 9e6].map((ageMs) =>
      newTurn({ session: 'M-1', user: 'M-2', startMs: Date.now() - ageMs }),
    );
    await before.send([old.root('a', 'b', { 'decision.tag.card': 'M-3' }), recent.root()]);
    await before.traces.expire(Date.now() - 9e7);
    const { buckets } = await derivedState(before);

    const writer = await withRules(location, { patterns: { member: ['M-\\d'] } });
    const killed = await writer.holdOpen(() => redactAll(writer.host, 'test', quietly));
    await expect(killed.commitAndDie()).rejects.toThrow('killed');
    expect(await unfinishedWarnings(writer.db.read)).toHaveLength(1);
    await redactAll(writer.host, 'test', quietly);
    expect(await unfinishedWarnings(writer.db.read)).toEqual([]);
    expect(await storedText(writer.db)).not.toMatch(/M-\d/);
    expect(await derivedState(writer)).toMatchObject({
      buckets,
      sessions: [{ id: expect.stringMatching(/^\[member:/) }],
    });
  });

  test('that is killed holds up no late record, and leaves the totals and usual costs right', async () => {
    const writer = await openWriter(await newDatabase());
    const turns = Array.from({ length: 300 }, () => newTurn());
    await writer.send(turns.flatMap((turn) => [turn.chat(), turn.root()]));
    const whole = await derivedState(writer);
    const killed = await writer.holdOpen(() => writer.traces.rebuild(() => {}));
    // PostgreSQL's next step, paying for the first page, may fail without ending the rebuild.
    await expect(killed.commitAndDie(2)).rejects.toThrow('killed');
    expect(await derivedState(writer)).toEqual(whole);

    await writer.send([turns.at(-1).verdict('deny')]);
    while (await writer.traces.catchUp(Date.now() + 1000));
    const counted = await writer.db.read.selectFrom('buckets').select('denied').where('denied', '>', 0).execute();
    expect(counted).toEqual([{ denied: 1 }]);
  });
});
