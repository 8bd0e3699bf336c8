import type { Policy } from '@navlog/sdk/policy';
import { storedId } from '../../../model/stored-id.ts';
import { UserError } from '../../../model/user-error.ts';
import type { Queries } from '../../../store/database/database.ts';
import { parseOnce } from '../parse-once.ts';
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
    try {
      if (only && !other) policies.set(version, parseOnce(only.source));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return policies;
}
