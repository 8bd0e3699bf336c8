import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fingerprintOf } from '../../packages/collector/src/host/keyring.ts';
import { navlog, startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { sessionIds } from '../support/load.ts';
import { newTurn } from '../support/otlp.ts';
import { askToErase, auditedErasures, query } from './rig.ts';

const EMAIL = 'ann.lee@corp-mail.com';
const PHONE = '13912345678';
const [OLD, NEW] = ['the first key, with a comma\nand two lines', 'the second key of this store'];
const nameOf = (key: string) => fingerprintOf(Buffer.from(key.trim()));

const turnOfAnn = (session: string) =>
  newTurn({ session, user: EMAIL }).root(`Call ${PHONE}`, 'Yes', { 'decision.tag.owner': EMAIL });

async function keyStates(collector, env = {}) {
  const { stdout } = await navlog(['key', 'list', '--db', collector.db], { cwd: collector.dir, env });
  return Object.fromEntries([...stdout.matchAll(/^(\w+) +(\w+)/gm)].map(([, name, state]) => [name, state]));
}

describeOnEachDatabase('redaction keys', (newDatabase) => {
  test('after a rotation, searches, filters, budgets and erasure reach what either key stored', async () => {
    await using collector = await startCollector({ db: await newDatabase() });
    const keyFile = collector.db.startsWith('postgres') ? join(collector.dir, 'navlog.key') : `${collector.db}.key`;
    const spend = (reporterId: string) =>
      collector.post('agent/spend', {
        reporterId,
        entries: [{ scope: 'session', key: 'a'.repeat(32), spent: { USD: 2 } }],
      });
    await collector.send([turnOfAnn('before'), newTurn({ session: `chat ${PHONE}`, user: 'other' }).root()]);
    await spend('a'.repeat(32));
    await collector.kill();
    renameSync(keyFile, `${keyFile}.2026`);
    await collector.start();
    await collector.send([turnOfAnn('after')]);
    await collector.settle();

    expect(collector.output).not.toContain('warning');
    expect(Object.values(await keyStates(collector))).toEqual(['earlier', 'current']);
    const tag = `owner:${EMAIL}`;
    for (const filter of [{ user: EMAIL }, { tag }, { user: EMAIL, tag }]) {
      expect(await sessionIds(collector, filter)).toEqual(['after', 'before']);
      expect(await sessionIds(collector, { ...filter, q: `call ${PHONE}` })).toEqual(['after', 'before']);
      expect((await collector.get('dashboard', filter)).current).toMatchObject({ turns: 2 });
    }
    expect((await collector.get(`sessions/${encodeURIComponent(`chat ${PHONE}`)}`)).turns).toHaveLength(1);
    expect(await spend('b'.repeat(32))).toEqual({ others: [{ USD: 2 }] });
    expect(await collector.post('erasures', { value: PHONE })).toMatchObject({ sessions: 3 });
    expect(await collector.post('erasures', { session: `chat ${PHONE}` })).toMatchObject({ sessions: 1 });
    expect(await askToErase(collector, { user: EMAIL })).toMatchObject({ erased: true, sessions: 2, lostKeys: [] });
  });

  test('a collector that lacks the key of another cannot erase, even with --accept-new-key', async () => {
    const db = await newDatabase();
    await using first = await startCollector({ db, env: { NAVLOG_REDACTION_KEY: OLD } });
    await using second = await startCollector({ db, env: { NAVLOG_REDACTION_KEY: NEW }, args: ['--accept-new-key'] });
    await first.send([turnOfAnn('old')]);
    await second.send([turnOfAnn('new')]);
    for (const [collector, lacked] of [
      [first, NEW],
      [second, OLD],
    ] as const)
      expect(await askToErase(collector, { value: EMAIL })).toEqual({
        status: 409,
        message: expect.stringContaining(`navlog key lost ${nameOf(lacked)}`),
      });

    const env = { NAVLOG_REDACTION_KEY: NEW, NAVLOG_REDACTION_KEY_OLD: OLD };
    const { stdout } = await navlog(['erase', '--value', EMAIL, '--yes', '--db', db], { cwd: first.dir, env });
    expect(stdout).toContain('Erased: sessions: 2');
  });

  test('a backup that is restored without its key refuses to erase, until the key is given up', async () => {
    await using source = await startCollector({ db: await newDatabase(), env: { NAVLOG_REDACTION_KEY: OLD } });
    await source.send([turnOfAnn('old')]);
    const db = join(source.dir, 'restored.db');
    await source.navlog(['backup', db]);
    await using restored = await startCollector({ db });
    const missing = expect.stringContaining(`redaction key ${nameOf(OLD)}, which is missing`);
    expect(await askToErase(restored, { value: EMAIL })).toEqual({ status: 409, message: missing });
    expect(await restored.get('erasures')).toEqual({ jobs: [], missingKeys: [nameOf(OLD)], lostKeys: [] });
    expect(await restored.navlog(['erase', '--value', EMAIL, '--yes'])).toEqual({
      code: 1,
      stdout: '',
      stderr: missing,
    });

    expect(await restored.navlog(['key', 'lost', nameOf(OLD)])).toMatchObject({ code: 1 });
    expect((await restored.navlog(['key', 'lost', nameOf(NEW), '--yes'])).stderr).toContain('not a missing key');
    expect(await restored.navlog(['key', 'lost', nameOf(OLD), '--yes'])).toMatchObject({ code: 0 });
    expect(await askToErase(restored, { session: 'old' })).toMatchObject({ erased: true, lostKeys: [nameOf(OLD)] });
    expect(await auditedErasures(db)).toMatchObject([
      { action: 'key.lost', details: expect.stringContaining(nameOf(OLD)) },
      { action: 'erasure.session', details: expect.stringContaining(nameOf(OLD)) },
    ]);
  });
});

test('a key is listed once it has written, and one made in place of a missing key survives its return', async () => {
  await using collector = await startCollector();
  const keyFile = `${collector.db}.key`;
  const first = readFileSync(keyFile, 'utf8');
  await collector.send([turnOfAnn('first')]);
  await collector.kill();
  renameSync(keyFile, join(collector.dir, 'elsewhere'));
  for (const env of [{}, { NAVLOG_REDACTION_KEY: NEW }]) await navlog(['stats', '--db', collector.db], { env });
  expect(await keyStates(collector)).toEqual({ [nameOf(first)]: 'missing' });
  expect(readdirSync(collector.dir).filter((name) => name.includes('.key'))).toEqual([]);

  await collector.start();
  const second = readFileSync(keyFile, 'utf8');
  await collector.send([turnOfAnn('second')]);
  await collector.kill();
  expect(await keyStates(collector, {})).toEqual({ [nameOf(first)]: 'missing', [nameOf(second)]: 'current' });
  writeFileSync(keyFile, first);
  expect((await collector.navlog(['erase', '--user', EMAIL, '--yes'])).stdout).toContain('Erased: sessions: 2');
});

test('a store of 0.1.0 that went on under an unrecorded key lists both at its next start', async () => {
  await using collector = await startCollector({ env: { NAVLOG_REDACTION_KEY: NEW } });
  await collector.kill();
  await query(collector.db, `delete from settings where name = 'key_fingerprints' returning name`);
  await query(
    collector.db,
    `update settings set value = '${nameOf(OLD)}' where name = 'key_fingerprint' returning name`,
  );
  await collector.start();
  expect(await keyStates(collector)).toEqual({ [nameOf(OLD)]: 'missing', [nameOf(NEW)]: 'missing' });
});

test("an import lists the keys of the export's store", async () => {
  await using source = await startCollector({ env: { NAVLOG_REDACTION_KEY: OLD } });
  await source.send([turnOfAnn('imported')]);
  const file = join(source.dir, 'export.jsonl');
  await source.navlog(['export', '-o', file]);
  const run = (args: string[], env = {}) => navlog([...args, '--db', join(source.dir, 'other.db')], { env });
  expect(await run(['import', file])).toMatchObject({ code: 0 });
  const erase = ['erase', '--value', EMAIL, '--yes'];
  expect(await run(erase)).toMatchObject({ code: 1, stderr: expect.stringContaining(nameOf(OLD)) });
  expect((await run(erase, { NAVLOG_REDACTION_KEY_SOURCE: OLD })).stdout).toContain('Erased: sessions: 1');
});
