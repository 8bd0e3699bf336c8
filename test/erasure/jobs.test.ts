import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { advanceErasures } from '../../packages/collector/src/features/forget/advance-erasures.ts';
import { ErasureSearch } from '../../packages/collector/src/features/forget/erasure-search.ts';
import { requestErasure } from '../../packages/collector/src/features/forget/request-erasure.ts';
import { openHost } from '../../packages/collector/src/host/open-host.ts';
import { readConfig } from '../../packages/collector/src/server/config.ts';
import { FEATURES } from '../../packages/collector/src/server/features.ts';
import { CLI, cleanEnv, startCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { deliver, generateBatches, sessionIds } from '../support/load.ts';
import { newTurn } from '../support/otlp.ts';
import { askToErase, auditedErasures, customerSpans, ERASED, filesWithCopies, holdSnapshot, rowsOf } from './rig.ts';

const WOMBAT = { kind: 'user', text: 'wombat-user' } as const;
const COUNTS = { sessions: 1, turns: 3, spans: 3 };
const AUDITED = [{ action: 'erasure.user', details: JSON.stringify(COUNTS) }];

describeOnEachDatabase('an erasure job', (newDatabase) => {
  async function withCustomer() {
    const collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    await collector.send([...customerSpans(), newTurn({ session: 'kept' }).root()]);
    return collector;
  }
  async function hostOn(db: string) {
    vi.stubEnv('NAVLOG_REDACTION_KEY', SHARED_KEY.NAVLOG_REDACTION_KEY);
    const host = await openHost({ ...readConfig(undefined), db }, FEATURES).finally(vi.unstubAllEnvs);
    return { ...host, [Symbol.asyncDispose]: () => host.db.close() };
  }
  const jobOn = (collector, id = 1) => expect.poll(() => collector.get(`erasures/${id}`), { timeout: 40_000 });

  test('waits for a snapshot and says so, beside ingest and other erasures, and outlives a kill', async () => {
    await using collector = await withCustomer();
    const { db } = collector;
    await using snapshot = await holdSnapshot(db);
    expect(await askToErase(collector, { user: 'wombat-user', waitSeconds: 0 })).toMatchObject({
      status: 202,
      erased: false,
      job: { id: 1 },
    });
    const waitingFor = { reason: db.startsWith('postgres') ? 'snapshot' : 'reader' };
    await jobOn(collector).toMatchObject({ state: 'clearing', waitingFor, ...COUNTS });
    expect(await filesWithCopies(db)).not.toEqual([]);

    await collector.send([newTurn({ session: 'wombat-too' }).root()]);
    expect(await collector.navlog(['erase', '--session', 'wombat-too', '--yes', '--wait', '1s'])).toMatchObject({
      code: 1,
      stdout: expect.not.stringContaining('Erased'),
      stderr: expect.stringMatching(/error: Erasure 2 is not finished: it is waiting for a .*--resume/),
    });
    expect(await sessionIds(collector)).toEqual(['kept']);
    expect((await collector.navlog(['erase', '--status'])).stdout).toMatch(/^2 .*session.*\n1 .*turns: 3/);

    await collector.kill('SIGKILL');
    expect(await auditedErasures(db)).toEqual([]);
    await snapshot.release();
    await collector.start();
    await jobOn(collector, 2).toMatchObject({ state: 'done', waitingFor: null });
    expect(await auditedErasures(db)).toMatchObject([...AUDITED, { action: 'erasure.session' }]);
    expect(await rowsOf(db, 'erasures')).toMatchObject([{ sealed: null }, { sealed: null }]);
    await collector.kill('SIGKILL');
    expect(await filesWithCopies(db)).toEqual([]);
  });

  test.each(['searching', 'rewriting'])(
    'of a command killed while %s is done once by two collectors',
    async (state) => {
      await using first = await withCustomer();
      const { db } = first;
      await using second = await startCollector({ db, env: SHARED_KEY });
      await using snapshot = await holdSnapshot(db);
      const args = [...CLI, 'erase', '--user', 'wombat-user', '--yes', '--db', db];
      const command = spawn(process.execPath, args, { cwd: first.dir, env: cleanEnv(SHARED_KEY) });
      command.stderr.on('data', (text) => String(text).includes(state) && command.kill('SIGKILL'));
      expect(await once(command, 'close')).toEqual([null, 'SIGKILL']);
      expect(JSON.stringify(await rowsOf(db, 'erasures'))).not.toMatch(ERASED);
      await snapshot.release();

      await jobOn(second).toMatchObject({ state: 'done', ...COUNTS });
      await Promise.all([first.kill(), second.kill()]);
      expect(await auditedErasures(db)).toMatchObject(AUDITED);
      expect(await filesWithCopies(db)).toEqual([]);
    },
  );

  test('that was only stored is finished by --resume, with no collector', async () => {
    await using collector = await withCustomer();
    await collector.kill();
    {
      await using host = await hostOn(collector.db);
      await requestErasure(host, WOMBAT, 'someone');
    }
    expect(await collector.navlog(['erase', '--resume'])).toMatchObject({
      code: 0,
      stdout: 'Erased: sessions: 1, turns: 3, spans: 3\n',
    });
    expect(await filesWithCopies(collector.db)).toEqual([]);
  });

  test.each([WOMBAT, { kind: 'value', text: 'wombat-user' } as const])(
    'by $kind takes what arrives between its search and its deletion',
    async (subject) => {
      await using collector = await withCustomer();
      const grown = newTurn({ session: 'grown', user: 'wombat-user' });
      await collector.send([grown.tool()]);
      await using host = await hostOn(collector.db);
      const onFound = () => collector.send([grown.root(), newTurn({ session: 'new', user: 'wombat-user' }).root()]);
      const search = new ErasureSearch(host, subject);
      const id = await requestErasure(host, subject, 'someone');
      await advanceErasures(host, { shouldStop: () => false, own: { id, search, onFound } });
      expect(await sessionIds(collector)).toEqual(['kept']);
      await jobOn(collector).toMatchObject({ state: 'done', sessions: 3, turns: 5, spans: 6 });
    },
  );

  test('succeeds under steady ingest, from the command and from the API', async () => {
    await using collector = await startCollector({ db: await newDatabase() });
    const batches = [...generateBatches({ spans: 1000, batch: 50 })];
    let isOver = false;
    const senders = [0, 1].map(async () => {
      for (let next = 0; !isOver; next++) await deliver([collector], [batches[next % batches.length]]);
    });
    try {
      await collector.send(customerSpans());
      expect(await collector.navlog(['erase', '--user', 'wombat-user', '--yes'])).toMatchObject({ code: 0 });
      await collector.send(customerSpans());
      const answer = await askToErase(collector, { value: 'xylophon', waitSeconds: 50 });
      expect(answer).toMatchObject({ status: 200, erased: true, sessionIds: ['wombat-chat'] });
    } finally {
      isOver = true;
      await Promise.all(senders);
    }
    await collector.kill('SIGKILL');
    expect(await filesWithCopies(collector.db)).toEqual([]);
  });
});
