import { isWithin, type Reach } from '../../../model/reach.ts';
import type { Queries } from '../../../store/database/database.ts';
import { inBatches } from '../../../store/database/in-batches.ts';
import type { Grant, PolicyList, PolicySource, PolicyVersion } from '../api.ts';
import { versionTables } from './tables.ts';

const MAX_VERSIONS = 200;

const instantOf = (ms: number): string => new Date(ms).toISOString();

const isUsedWithin = (reach: Reach, use: { agent: string; environment: string }): boolean =>
  isWithin(reach, { agent: use.agent || null, environment: use.environment || null });

/** The versions loaded most recently, newest first, and the grants of those in use. */
export async function listVersions(queries: Queries, reach?: Reach): Promise<PolicyList> {
  const tables = versionTables(queries);
  const all = await tables
    .selectFrom('policy_uses')
    .innerJoin('policy_versions', 'id', 'policy_id')
    .select(['id', 'version', 'redacted', 'agent', 'environment', 'first_ms', 'last_ms'])
    .orderBy('last_ms', 'desc')
    .orderBy('id')
    .execute();
  const uses = all.filter((use) => isUsedWithin(reach, use));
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

/** Undefined too for one that no agent within reach has loaded. */
export async function readVersion(queries: Queries, id: string, reach?: Reach): Promise<PolicySource | undefined> {
  const tables = versionTables(queries);
  const uses = reach && (await tables.selectFrom('policy_uses').selectAll().where('policy_id', '=', id).execute());
  if (uses && !uses.some((use) => isUsedWithin(reach, use))) return undefined;
  return tables
    .selectFrom('policy_versions')
    .select(['id', 'version', 'source'])
    .where('id', '=', id)
    .executeTakeFirst();
}
