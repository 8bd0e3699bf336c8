import type { Forgetter } from '../../../host/forgetter.ts';
import { inBatches } from '../../../store/database/in-batches.ts';
import { versionTables } from './tables.ts';

/** A policy belongs to no session and outlives retention. It goes only when it holds the very value being erased. */
export const forgetPolicyVersions: Forgetter = {
  name: 'policy versions',
  redact: async (host) => (await import('./redact-versions.ts')).redactVersions(host),
  async erase(trx, { holdsValue }, dryRun) {
    if (!holdsValue) return 0;
    const tables = versionTables(trx);
    const ids: string[] = [];
    for (const { id } of await tables.selectFrom('policy_versions').select('id').execute()) {
      const row = await tables.selectFrom('policy_versions').select('source').where('id', '=', id).executeTakeFirst();
      if (row && holdsValue(row.source)) ids.push(id);
    }
    if (dryRun) return ids.length;
    await inBatches(ids, (batch) => tables.deleteFrom('policy_uses').where('policy_id', 'in', batch).execute());
    await inBatches(ids, (batch) => tables.deleteFrom('policy_versions').where('id', 'in', batch).execute());
    return ids.length;
  },
};
