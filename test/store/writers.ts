import { onTestFinished } from 'vitest';
import { ingestRequests } from '../../packages/collector/src/host/ingest-requests.ts';
import { createHost } from '../../packages/collector/src/host/open-host.ts';
import { readConfig } from '../../packages/collector/src/server/config.ts';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { exportRequest } from '../support/otlp.ts';

const KEY = new Uint8Array(32);

/** What one thread of a collector does to the store, with the means to stop it between its steps. */
export async function openWriter(location: string) {
  const db = await openDatabase(location);
  const releases = [];
  onTestFinished(async () => {
    for (const release of releases) release();
    await db.close();
  });
  /** Each stands in for one of the next transactions. */
  const script = [];
  for (const method of ['write', 'writeTraces']) {
    const transact = db[method].bind(db);
    db[method] = (work, options) => (script.shift() ?? ((run) => run(work)))((given) => transact(given, options), work);
  }
  const host = createHost(readConfig(undefined), [], db, KEY);
  const send = (spans: object[]) =>
    ingestRequests(host, [{ signal: 'traces', encoding: 'json', body: Buffer.from(exportRequest(spans)) }]);
  const die = () => Promise.reject(new Error('killed'));

  /** Runs `action` until its first transaction has only to end. */
  async function holdOpen(action: () => Promise<unknown>) {
    const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
    releases.push(released.resolve);
    script.push((run, work) =>
      run(async (trx) => {
        const result = await work(trx);
        reached.resolve();
        await released.promise;
        return result;
      }),
    );
    const done = action();
    await Promise.race([reached.promise, done]);
    const commit = () => {
      released.resolve();
      return done;
    };
    return {
      commit,
      commitAndDie() {
        script.push(die);
        return commit();
      },
      dieUncommitted() {
        released.reject(new Error('killed'));
        return done.catch(() => {});
      },
    };
  }

  return {
    db,
    traces: host.traces,
    redactor: host.redactor,
    send,
    holdOpen,
    begin: (spans: object[]) => holdOpen(() => send(spans)),
    async settle() {
      while ((await host.traces.backlog()) > 0) await host.traces.catchUp(Number.MAX_SAFE_INTEGER);
    },
  };
}

/** All that is derived, without the keys and versions that depend on the order of arrival. */
export async function derivedState({ db, settle }) {
  await settle();
  const summaries = await db.read
    .selectFrom('summaries')
    .innerJoin('traces', 'traces.key', 'summaries.trace_key')
    .select(['trace_id', 'started_ms', 'span_count', 'session_id', 'expired', 'facts', 'context'])
    .orderBy('trace_id')
    .execute();
  const buckets = await db.read.selectFrom('buckets').selectAll().orderBy('start_ms').execute();
  const samples = await db.read.selectFrom('cost_samples').selectAll().orderBy('agent').execute();
  return {
    summaries,
    sessions: await db.read.selectFrom('sessions').selectAll().orderBy('id').execute(),
    buckets: buckets.map(({ version, ...counts }) => counts).filter(({ spans, sessions }) => spans || sessions),
    costs: samples.map(({ amounts }) => JSON.parse(amounts).sort()),
  };
}
