import type { Migration } from './migration.ts';

/** Of two answers to one question, the first to arrive counts. */
export const noteAnswerArrivals: Migration = async ({ schema }) => {
  await schema.alterTable('waits').addColumn('arrived_ms', 'bigint').execute();
};
