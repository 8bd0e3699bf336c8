import type { Policy } from '@navlog/sdk/policy';
import { storedId } from '../../../model/stored-id.ts';
import type { Queries } from '../../../store/database/database.ts';
import { parseStored } from '../parse-once.ts';
import { versionTables } from './tables.ts';

/** The policies that these version names stand for. A name that was given to two texts tells nothing, and is left out. */
export async function policiesInForce(queries: Queries, versions: Iterable<string>): Promise<Map<string, Policy>> {
  const policies = new Map<string, Policy>();
  for (const version of versions) {
    const [only, other] = await versionTables(queries)
      .selectFrom('policy_versions')
      .select('source')
      .where('version', '=', storedId(version))
      .limit(2)
      .execute();
    const policy = only && !other && parseStored(only.source);
    if (policy) policies.set(version, policy);
  }
  return policies;
}
