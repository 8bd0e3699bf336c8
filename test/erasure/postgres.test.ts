import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { askShared } from '../support/ask-shared.ts';
import { startCollector } from '../support/collector.ts';
import { describeWithPostgres } from '../support/databases.ts';
import { hex, newTurn } from '../support/otlp.ts';
import { INITDB } from '../support/postgres-server.ts';
import { askToErase, auditedErasures, customerSpans, filesWithCopies, query } from './rig.ts';

const sampled = async (db: string) =>
  (await query(db, `select distinct tablename from pg_stats as s where s::text ~ 'wombat|ylophon' order by 1`)).map(
    ({ tablename }) => tablename,
  );

/** A real dump, which stands still with its snapshot and locks once nobody reads its output. */
async function stalledDump(db: string) {
  const dump = spawn(join(dirname(realpathSync(INITDB as string)), 'pg_dump'), [db]);
  await once(dump.stdout, 'readable');
  const finish = async () => {
    dump.stdout.resume();
    return dump.exitCode ?? (await once(dump, 'exit'))[0];
  };
  return { finish, [Symbol.asyncDispose]: finish };
}

const jobOn = (collector) => expect.poll(() => collector.get('erasures/1'), { timeout: 40_000 });

describeWithPostgres('erasure on PostgreSQL', () => {
  test.each([
    ['that are left empty', []],
    ['that keep other rows', [newTurn({ user: 'other' }).root()]],
  ])('leaves nothing in the statistics of tables %s, nor of their indexes', async (_, others) => {
    await using collector = await startCollector({ db: await askShared('database') });
    const { db } = collector;
    await collector.send([...customerSpans(), ...others]);
    await query(db, `create index by_user on summaries (lower(user_id))`);
    await query(db, `create index by_chat on summaries (lower(session_id)) where span_count > 0 and user_id > 'p'`);
    await query(db, 'analyze');
    expect(await sampled(db)).toEqual(expect.arrayContaining(['by_chat', 'by_user', 'search', 'summaries']));

    expect(await askToErase(collector, { user: 'wombat-user' })).toMatchObject({ status: 200, erased: true });
    expect([await sampled(db), await filesWithCopies(db)]).toEqual([[], []]);
    await collector.send([newTurn({ session: 'later' }).root('a quokka')]);
    await collector.settle();
    expect(await collector.get('sessions', { q: 'quokka' })).toMatchObject({ sessions: [{ id: 'later' }] });
  });

  test('waits for pg_dump with no request for a lock, names it, and finishes by itself', async () => {
    await using collector = await startCollector({ db: await askShared('database') });
    const { db } = collector;
    await collector.send([...customerSpans(), ...Array.from({ length: 40 }, () => newTurn().root(hex(8000)))]);
    await query(db, 'analyze');
    await using dump = await stalledDump(db);
    const asking = askToErase(collector, { user: 'wombat-user' });
    await jobOn(collector).toMatchObject({ waitingFor: { detail: expect.stringMatching(/pg_dump \(pid \d+\)/) } });
    const queued = `select from pg_locks where not granted and locktype = 'relation'
      and database = (select oid from pg_database where datname = current_database())`;
    for (let sent = 0; sent < 10; sent++) {
      await collector.send([newTurn().root()]);
      expect(await query(db, queued)).toEqual([]);
    }
    expect(await asking).toMatchObject({ status: 202, erased: false, job: { state: 'clearing' } });
    expect(await auditedErasures(db)).toEqual([]);

    expect(await dump.finish()).toBe(0);
    await jobOn(collector).toMatchObject({ state: 'done' });
    expect([await sampled(db), await filesWithCopies(db)]).toEqual([[], []]);
  });

  test('is not done while its role may not rewrite the statistics', async () => {
    const admin = await askShared('database');
    const [role, name] = [`role_${hex(4)}`, new URL(admin).pathname.slice(1)];
    await query(admin, `create role ${role} login; create schema authorization ${role}`);
    await using collector = await startCollector({ db: admin.replace('navlog@', `${role}@`) });
    await collector.send(customerSpans());
    await query(admin, 'analyze');
    await askToErase(collector, { user: 'wombat-user', waitSeconds: 0 });
    await jobOn(collector).toMatchObject({ waitingFor: { reason: 'privilege', detail: 'pg_statistic' } });

    await query(admin, `alter database ${name} owner to ${role}`);
    await jobOn(collector).toMatchObject({ state: 'done' });
    expect(await filesWithCopies(admin)).toEqual([]);
  });
});
