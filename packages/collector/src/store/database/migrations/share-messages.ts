import { type Migration, required } from './migration.ts';

/** Lets a stored text be made of others, so that a trace refers to a long history by a few of them. */
export const shareMessages: Migration = async ({ schema }, ddl) => {
  await schema
    .createTable('text_links')
    .addColumn('text_id', 'bigint', required)
    .addColumn('digest', 'text', required)
    .addPrimaryKeyConstraint('text_links_pkey', ['text_id', 'digest'])
    .$call(ddl.clustered)
    .execute();
  await schema.createIndex('text_links_by_digest').on('text_links').column('digest').execute();
};
