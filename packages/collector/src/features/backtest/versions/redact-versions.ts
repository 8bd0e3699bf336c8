import { eachRow } from '../../../host/each-row.ts';
import type { Redacting } from '../../../host/forgetter.ts';
import { storedId } from '../../../model/stored-id.ts';
import { prepareVersion } from './prepare-version.ts';
import { versionTables } from './tables.ts';

export async function redactVersions({ db, redactor }: Redacting): Promise<void> {
  const label = (text: string): string => storedId(redactor.text(text));
  const versions = versionTables(db.read).selectFrom('policy_versions');
  for (const { id } of await versions.select('id').execute()) {
    const old = await versions.selectAll().where('id', '=', id).executeTakeFirst();
    if (!old) continue;
    const { source, grants } = prepareVersion({ redactor }, old.source);
    const changed = source !== old.source && { source, grants: JSON.stringify(grants), redacted: 1 };
    await db.write((trx) =>
      versionTables(trx)
        .updateTable('policy_versions')
        .set({ version: label(old.version), ...changed })
        .where('id', '=', id)
        .execute(),
    );
  }

  await eachRow(db, await versionTables(db.read).selectFrom('policy_uses').selectAll().execute(), async (trx, old) => {
    const use = { policy_id: old.policy_id, agent: label(old.agent), environment: label(old.environment) };
    if (use.agent === old.agent && use.environment === old.environment) return;
    const tables = versionTables(trx);
    const both = await tables
      .deleteFrom('policy_uses')
      .where((eb) => eb.or([eb.and(use), eb.and({ ...use, agent: old.agent, environment: old.environment })]))
      .returningAll()
      .execute();
    const times = both.flatMap((row) => [row.first_ms, row.last_ms]);
    if (both.length === 0) return;
    await tables
      .insertInto('policy_uses')
      .values({ ...use, first_ms: Math.min(...times), last_ms: Math.max(...times) })
      .execute();
  });
}
