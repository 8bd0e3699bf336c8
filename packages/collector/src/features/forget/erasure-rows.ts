import type { Generated, Selectable, Updateable } from 'kysely';
import { ownTables } from '../../host/own-tables.ts';
import type { Queries } from '../../store/database/database.ts';
import type { ErasureJob } from './api.ts';

const LISTED_JOBS = 100;

interface ErasuresTable extends Pick<ErasureJob, 'kind' | 'actor' | 'state' | 'searched'> {
  id: Generated<number>;
  /** What to look for, encrypted. It is dropped before the files are cleared. */
  sealed: string | null;
  /** JSON `ErasureCounts`, of what has been deleted. */
  counts: string;
  /** JSON `ErasureWait`. */
  waiting_for: string | null;
  requested_ms: number;
  /** When a step of it last began, or 0. */
  tried_ms: number;
  ended_ms: number | null;
}

export type ErasureRow = Selectable<ErasuresTable>;
export type ErasureChange = Updateable<ErasuresTable>;

export const erasureTables = ownTables<{ erasures: ErasuresTable }>();

const rowsOf = (queries: Queries) => erasureTables(queries).selectFrom('erasures').selectAll();

export function jobOf(row: ErasureRow): ErasureJob {
  const { id, kind, actor, state, searched } = row;
  return {
    id,
    kind,
    actor,
    state,
    searched,
    waitingFor: JSON.parse(row.waiting_for ?? 'null'),
    requestedAt: new Date(row.requested_ms).toISOString(),
    endedAt: row.ended_ms === null ? null : new Date(row.ended_ms).toISOString(),
    ...JSON.parse(row.counts),
  };
}

/** The one that was tried longest ago comes first, so that none keeps the others from their turn. */
export const unfinishedRows = (queries: Queries): Promise<ErasureRow[]> =>
  rowsOf(queries).where('ended_ms', 'is', null).orderBy('tried_ms').orderBy('id').execute();

export async function readJob(queries: Queries, id: number): Promise<ErasureJob | undefined> {
  const row = await rowsOf(queries).where('id', '=', id).executeTakeFirst();
  return row && jobOf(row);
}

export async function listJobs(queries: Queries): Promise<ErasureJob[]> {
  const unfinished = (await unfinishedRows(queries)).sort((a, b) => b.id - a.id);
  const latest = await rowsOf(queries).orderBy('id', 'desc').limit(LISTED_JOBS).execute();
  return [...new Map([...unfinished, ...latest].map((row) => [row.id, jobOf(row)])).values()];
}

/** False when the job has left the state in which `row` was read. */
export async function updateRow(trx: Queries, { id, state }: ErasureRow, change: ErasureChange): Promise<boolean> {
  const update = erasureTables(trx).updateTable('erasures').set(change).where('id', '=', id).where('state', '=', state);
  return (await update.returning('id').execute()).length > 0;
}
