import { rowsWithin } from '../../../host/own-reach.ts';
import type { Reach } from '../../../model/reach.ts';
import type { Queries } from '../../../store/database/database.ts';
import { inBatches } from '../../../store/database/in-batches.ts';
import type { Grant, PolicyList, PolicySource, PolicyVersion } from '../api.ts';
import { versionTables } from './tables.ts';

const MAX_VERSIONS = 200;

const instantOf = (ms: number): string => new Date(ms).toISOString();

/** The versions loaded most recently, newest first, and the grants of those in use. */
export async function listVersions(queries: Queries, reach: Reach): Promise<PolicyList> {
  const tables = versionTables(queries);
  const uses = await tables
    .selectFrom('policy_uses')
    .innerJoin('policy_versions', 'id', 'policy_id')
    .select(['id', 'version', 'redacted', 'agent', 'environment', 'first_ms', 'last_ms'])
    .where(rowsWithin(reach))
    .orderBy('last_ms', 'desc')
    .orderBy('id')
    .execute();
  const latest = new Set(
    [...Map.groupBy(uses, (use) => JSON.stringify([use.agent, use.environment])).values()].map(([first]) => first),
  );
  const versions = [...Map.groupBy(uses, (use) => use.id).values()]
    .slice(0, MAX_VERSIONS)
    .flatMap((rows): PolicyVersion[] => {
      const [newest] = rows;
      if (!newest) return [];
      return [
        {
          id: newest.id,
          version: newest.version,
          redacted: newest.redacted === 1,
          firstLoadedAt: instantOf(rows.reduce((first, row) => Math.min(first, row.first_ms), newest.first_ms)),
          lastLoadedAt: instantOf(newest.last_ms),
          uses: rows.map((row) => ({
            agent: row.agent || null,
            environment: row.environment || null,
            current: latest.has(row),
          })),
        },
      ];
    });

  const inUse = versions.filter(({ uses }) => uses.some(({ current }) => current)).map(({ id }) => id);
  const stored = await inBatches(inUse, (batch) =>
    tables.selectFrom('policy_versions').select(['version', 'grants']).where('id', 'in', batch).execute(),
  );
  const grants = stored.flatMap((row) =>
    (JSON.parse(row.grants) as Grant[]).map((grant) => ({ ...grant, version: row.version })),
  );
  return {
    versions: versions.sort((a, b) => b.firstLoadedAt.localeCompare(a.firstLoadedAt)),
    grants: grants.sort((a, b) => a.expiresAt.localeCompare(b.expiresAt)),
  };
}

/** The versions that an agent within reach has loaded. */
export function versionsWithin(queries: Queries, reach: Reach) {
  const tables = versionTables(queries);
  const all = tables.selectFrom('policy_versions').select(['id', 'version', 'source']);
  return reach
    ? all.where('id', 'in', tables.selectFrom('policy_uses').select('policy_id').where(rowsWithin(reach)))
    : all;
}

export function readVersion(queries: Queries, id: string, reach: Reach): Promise<PolicySource | undefined> {
  return versionsWithin(queries, reach).where('id', '=', id).executeTakeFirst();
}
