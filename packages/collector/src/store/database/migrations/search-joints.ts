import type { Migration } from './migration.ts';

/** A search tells the rows that were indexed without joints from the rest, and so still finds them. */
export const markJointlessRows: Migration = async (trx, ddl) => {
  for (const statement of ddl.markJointlessRows) await statement.execute(trx);
};
