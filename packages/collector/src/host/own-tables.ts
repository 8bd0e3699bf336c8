import type { Kysely } from 'kysely';
import type { Queries } from '../store/database/database.ts';

/** Gives a connection or a transaction the types of a feature's tables, and of no others. */
export const ownTables =
  <Own extends Record<string, object>>() =>
  (queries: Queries): Kysely<Own> =>
    queries.$extendTables<Own>() as unknown as Kysely<Own>;
