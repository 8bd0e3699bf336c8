import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { approvals } from '../../packages/collector/src/features/approvals/feature.ts';
import { countInbox } from '../../packages/collector/src/features/approvals/inbox.ts';
import { addOwners } from '../../packages/collector/src/features/approvals/migrations.ts';
import { migrate } from '../../packages/collector/src/store/database/migrate.ts';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { describeOnEachDatabase } from '../support/databases.ts';

describeOnEachDatabase('requests that were stored before teams', (newDatabase) => {
  test('go to the teams that their summaries name', async () => {
    const earlier = {
      ...approvals,
      migrations: approvals.migrations.slice(0, approvals.migrations.indexOf(addOwners)),
    };
    const db = await openDatabase(await newDatabase(), { features: [earlier] });
    const agents = ['web', 'voice', null, 'nul\0'];
    await db.write(async (trx) => {
      for (let number = 0; number < 1200; number++) {
        const summary = JSON.stringify({ agent: agents[number % 4], environment: number < 400 ? 'production' : null });
        await sql`insert into approvals (id, kind, status, opened_ms, approvers_needed, withdrawn, trace_id, session_id,
          votes, summary, content) values (${`r${number}`}, 'review', 'pending', 1, 1, 0, 't', 's', '[]', ${summary}, '{}')`.execute(
          trx,
        );
      }
    });
    await migrate(db, [approvals]);
    const reaches = [
      undefined,
      [{ agents: ['web'] }],
      [{ agents: ['web', 'voice'], environments: ['production'] }],
      [],
    ];
    const counts = [];
    for (const reach of reaches) counts.push((await countInbox({ db, reach })).reviews);
    await db.close();
    expect(counts).toEqual([1200, 300, 200, 0]);
  });
});
