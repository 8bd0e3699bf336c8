import { sql } from 'kysely';
import type { Locks } from '../database.ts';

/** Advisory locks, from "NVLG" on. They are taken in this order, and the rows of traces before the last two. */
export const LOCKS = { write: 0x4e564c47, traces: 0x4e564c48, texts: 0x4e564c4b, shared: 0x4e564c49 };
/** Nobody waits for this one. */
export const SOLE_LOCK = 0x4e564c4a;

/** How long to ask for a lock that ingest queues behind. It grows, so that a busy store gives way at last. */
export const lockWaitMs = (refusals: number): number => Math.min(2000, 250 * 2 ** refusals);

/** A time-out or a deadlock. */
export const isLockRefused = (error: unknown): boolean =>
  ['55P03', '40P01'].includes((error as { code?: string }).code ?? '');

const LOCK_ORDER = sql`order by trace_id collate "C"`;

export const postgresLocks: Locks = {
  // The keys are drawn before the sort, so that they follow the order of arrival.
  arrivals: (json) => sql`select * from (
    select nextval((select pg_get_serial_sequence('traces', 'key')::regclass)), *
    from json_to_recordset(${json}) as arrival (trace_id text, revision bigint, weight bigint, kept_from_ms bigint)
    ) as keyed ${LOCK_ORDER}`,

  async traces(trx, keys) {
    if (keys.length > 0) await sql`select from traces where key = any(${keys}) ${LOCK_ORDER} for update`.execute(trx);
  },

  async texts(trx) {
    await sql`select pg_advisory_xact_lock(${LOCKS.texts})`.execute(trx);
  },

  async shared(trx) {
    await sql`select pg_advisory_xact_lock(${LOCKS.shared})`.execute(trx);
  },

  toKeep: sql`for key share skip locked`,
  toDelete: sql`for update`,
};
