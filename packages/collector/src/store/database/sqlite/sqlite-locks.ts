import { sql } from 'kysely';
import type { Locks } from '../database.ts';

/** The one writer holds every row already. */
export const sqliteLocks: Locks = {
  // Without a `where`, SQLite would read the `on conflict` that follows as part of a join.
  arrivals: (json) => sql`select null, value ->> 'trace_id', value ->> 'revision', value ->> 'weight',
    value ->> 'kept_from_ms' from json_each(${json}) where true`,
  traces: async () => {},
  texts: async () => {},
  shared: async () => {},
  toKeep: sql``,
  toDelete: sql``,
};
