import type { PolicyRegistration } from '@navlog/sdk/protocol';
import { keyedHash } from '../../../host/keyed-hash.ts';
import { requireWithin } from '../../../host/own-reach.ts';
import type { ServingHost } from '../../../host/serving-host.ts';
import { storedId } from '../../../model/stored-id.ts';
import { JOBS } from '../jobs.ts';
import { versionTables } from './tables.ts';

/** Notes that a guard has loaded a policy, and stores its text if that is new. */
export async function registerVersion(host: ServingHost, registration: PolicyRegistration): Promise<void> {
  const { db, key, redactor, runJob } = host;
  const label = (text: string | null): string => storedId(redactor.text(text ?? ''));
  const id = keyedHash(key, registration.version, registration.source);
  const known = await versionTables(db.read)
    .selectFrom('policy_versions')
    .select('id')
    .where('id', '=', id)
    .executeTakeFirst();
  const prepared = known ? undefined : await runJob(JOBS.prepareVersion, registration.source);
  // A clock that runs ahead must not keep a version on top of those loaded after it.
  const loadedMs = Math.min(Date.parse(registration.loadedAt), Date.now());
  const use = { policy_id: id, agent: label(registration.agent), environment: label(registration.environment) };
  requireWithin(host.reach, { agent: use.agent || null, environment: use.environment || null });

  await db.write(async (trx) => {
    const tables = versionTables(trx);
    if (prepared) {
      const { source, grants } = prepared;
      const redacted = Number(source !== registration.source);
      await tables
        .insertInto('policy_versions')
        .values({ id, version: label(registration.version), redacted, grants: JSON.stringify(grants), source })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    const seen = await tables
      .selectFrom('policy_uses')
      .select(['first_ms', 'last_ms'])
      .where((eb) => eb.and(use))
      .executeTakeFirst();
    const times = {
      first_ms: Math.min(loadedMs, seen?.first_ms ?? loadedMs),
      last_ms: Math.max(loadedMs, seen?.last_ms ?? loadedMs),
    };
    await tables
      .insertInto('policy_uses')
      .values({ ...use, ...times })
      .onConflict((conflict) => conflict.columns(['policy_id', 'agent', 'environment']).doUpdateSet(times))
      .execute();
  });
}
