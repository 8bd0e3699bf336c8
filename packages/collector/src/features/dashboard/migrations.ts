import { unlessInherited } from '../../store/database/migrations/inherited.ts';
import { required } from '../../store/database/migrations/migration.ts';

export const createFeedback = unlessInherited(async ({ schema }, ddl) => {
  await schema
    .createTable('wrong_blocks')
    .addColumn('trace_id', 'text', required)
    .addColumn('step_id', 'text', required)
    .addColumn('check_facts', 'text', required)
    .addPrimaryKeyConstraint('wrong_blocks_pkey', ['trace_id', 'step_id'])
    .$call(ddl.clustered)
    .execute();
});
