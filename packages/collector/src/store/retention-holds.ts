import type { SelectQueryBuilder } from 'kysely';
import type { Queries } from './database/database.ts';
import type { Tables } from './database/tables.ts';

/** Retention leaves the session's content alone until `holder`, such as `incident:ID`, is released. */
export async function holdSession(trx: Queries, sessionId: string, holder: string): Promise<void> {
  await trx.insertInto('retention_holds').values({ session_id: sessionId, holder }).execute();
}

export async function releaseHolds(trx: Queries, holders: string[]): Promise<void> {
  await trx.deleteFrom('retention_holds').where('holder', 'in', holders).execute();
}

/** One row a hold. Run it, or use it as a subquery. */
export const heldSessions = (queries: Queries): SelectQueryBuilder<Tables, 'retention_holds', { session_id: string }> =>
  queries.selectFrom('retention_holds').select('session_id');
