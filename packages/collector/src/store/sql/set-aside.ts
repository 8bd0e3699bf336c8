// A trace that cannot be projected must hold up no other. Reading refuses what is plainly too large. But running out
// of memory cannot be caught, so a try at a heavy trace also counts as a failure until it has ended.
import { UserError } from '../../model/user-error.ts';
import type { Database, Queries } from '../database/database.ts';
import type { Deriver } from './derived/draft.ts';
import { MAX_FAILURES, UnreadableTrace } from './record/read-records.ts';

export interface Weighed {
  key: number;
  weight: number;
  failures: number;
}

/** A lighter trace cannot fill a heap, whatever it repeats. */
const HEAVY_WEIGHT = 2 ** 19;
/** If a try dies, other traces go first for this long. */
const RETRY_MS = 2000;
const REPORTED = MAX_FAILURES + 1;
const NAMED_TRACES = 5;

async function setFailures(db: Database, key: number, failures: number): Promise<void> {
  const write = async (trx: Queries): Promise<void> => {
    await trx.updateTable('traces').set({ failures }).where('key', '=', key).execute();
    await trx
      .updateTable('pending')
      .set({ due_ms: Date.now() + RETRY_MS })
      .where('trace_key', '=', key)
      .execute();
  };
  await db.writeTraces(write, { isRepeatable: true });
}

/** Takes a trace off the queue, and says why unless that was said before. */
async function setAside(db: Database, { key }: Weighed, { onFault }: Deriver, error?: Error): Promise<void> {
  const row = await db.writeTraces(async (trx) => {
    await db.locks.traces(trx, [key]);
    const now = await trx
      .selectFrom('traces')
      .select(['trace_id', 'failures'])
      .where('key', '=', key)
      .executeTakeFirst();
    // Another collector's try may have succeeded since.
    if (!now || (!error && now.failures < MAX_FAILURES)) return undefined;
    await trx.updateTable('traces').set({ failures: REPORTED }).where('key', '=', key).execute();
    await trx.deleteFrom('pending').where('trace_key', '=', key).execute();
    return now;
  });
  if (row && row.failures < REPORTED) onFault(error ?? new Error('Each try at it ran out of memory.'), row.trace_id);
}

/** Gives `work` the light traces together and each heavy one alone. It must clear the failures of those that it derives. */
export async function trySettingAside(
  db: Database,
  traces: Weighed[],
  deriver: Deriver,
  work: (keys: number[]) => Promise<unknown>,
): Promise<void> {
  async function attempt(group: Weighed[]): Promise<void> {
    try {
      if (group.length > 0) await work(group.map(({ key }) => key));
    } catch (error) {
      const unreadable = error instanceof UnreadableTrace && group.find(({ key }) => key === error.key);
      if (!unreadable) throw error;
      await setAside(db, unreadable, deriver, error);
      await attempt(group.filter((trace) => trace !== unreadable));
    }
  }

  const {
    aside = [],
    light = [],
    heavy = [],
  } = Object.groupBy(traces, ({ weight, failures }) =>
    failures >= MAX_FAILURES ? 'aside' : weight < HEAVY_WEIGHT ? 'light' : 'heavy',
  );
  await attempt(light);
  for (const trace of aside) await setAside(db, trace, deriver);
  for (const trace of heavy) {
    await setFailures(db, trace.key, trace.failures + 1);
    await attempt([trace]).catch(async (error: unknown) => {
      // A database that is out of reach says nothing about the trace.
      if (!(error instanceof RangeError)) await setFailures(db, trace.key, trace.failures);
      throw error;
    });
  }
}

/** Gives each trace that was set aside one more try. */
export async function allowAnotherTry(db: Database): Promise<void> {
  await db.write((trx) =>
    trx
      .updateTable('traces')
      .set({ failures: MAX_FAILURES - 1 })
      .where('failures', '>=', MAX_FAILURES)
      .execute(),
  );
}

export async function requireNoneAside(queries: Queries): Promise<void> {
  const rows = await queries
    .selectFrom('traces')
    .select('trace_id')
    .where('failures', '>=', MAX_FAILURES)
    .where('kept_from_ms', 'is not', null)
    .execute();
  if (rows.length === 0) return;
  const ids = rows.slice(0, NAMED_TRACES).map((row) => row.trace_id);
  throw new UserError(
    `All is done except for ${rows.length} that cannot be read, such as trace ${ids.join(', ')}. The log says why.`,
  );
}
