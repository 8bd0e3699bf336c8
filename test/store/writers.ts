import { onTestFinished } from 'vitest';
import { ingestRequests } from '../../packages/collector/src/host/ingest-requests.ts';
import { fingerprintOf } from '../../packages/collector/src/host/keyring.ts';
import { listKeys } from '../../packages/collector/src/host/listed-keys.ts';
import { createHost } from '../../packages/collector/src/host/open-host.ts';
import { readConfig } from '../../packages/collector/src/server/config.ts';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { exportRequest } from '../support/otlp.ts';

const KEY = new Uint8Array(32);

/** What one thread of a collector does to the store, with the means to stop it between its steps. */
export async function openWriter(location: string, config = readConfig(undefined), features = []) {
  const db = await openDatabase(location, { features });
  const releases = [];
  onTestFinished(async () => {
    for (const release of releases) release();
    await db.close();
  });
  // Now, or it would be the first transaction of the first request.
  await listKeys(db, [fingerprintOf(KEY)]);
  /** Each stands in for one of the next transactions. */
  const script = [];
  for (const method of ['write', 'writeTraces']) {
    const transact = db[method].bind(db);
    db[method] = (work, options) => (script.shift() ?? ((run) => run(work)))((given) => transact(given, options), work);
  }
  const host = createHost(config, features, db, KEY);
  const send = (spans: object[], scope?: string) =>
    ingestRequests(host, [
      { signal: 'traces', encoding: 'json', body: Buffer.from(exportRequest(spans, undefined, scope)) },
    ]);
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
      /** The next `steps` transactions fail. Any that the action does not reach are forgotten. */
      commitAndDie(steps = 1) {
        script.push(...Array(steps).fill(die));
        return commit().finally(() => script.splice(0));
      },
      dieUncommitted() {
        released.reject(new Error('killed'));
        return done.catch(() => {});
      },
    };
  }

  return {
    db,
    host,
    traces: host.traces,
    redactor: host.redactor,
    send,
    holdOpen,
    begin: (spans: object[], scope?: string) => holdOpen(() => send(spans, scope)),
    async settle() {
      while ((await host.traces.backlog()) > 0) await host.traces.catchUp(Number.MAX_SAFE_INTEGER);
    },
  };
}

/** All that is derived, without the keys, versions and times that depend on arrival. */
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
    summaries: summaries.map((row) => ({ ...row, context: row.context?.replace(/"arrivedMs":\d+/g, '') })),
    sessions: await db.read
      .selectFrom('sessions')
      .select(['id', 'started_ms', 'last_turn_ms', 'listed'])
      .orderBy('id')
      .execute(),
    buckets: buckets.map(({ version, ...counts }) => counts).filter(({ spans, sessions }) => spans || sessions),
    costs: samples.map(({ amounts }) => JSON.parse(amounts).sort()),
  };
}
