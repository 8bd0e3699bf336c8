import type { Migration } from './migration.ts';

/** What a limited token wrote answers only the questions within its limit. */
export const noteWaitOwners: Migration = async ({ schema }) => {
  await schema.alterTable('waits').addColumn('whose', 'text').execute();
};
