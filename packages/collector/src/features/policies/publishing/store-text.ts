import type { Host } from '../../../host/host.ts';
import { keyedHash } from '../../../host/keyed-hash.ts';
import { storedId } from '../../../model/stored-id.ts';
import type { Queries } from '../../../store/database/database.ts';
import { keep } from '../kept-text.ts';
import { columnsOf, type Place } from '../place.ts';
import { policyTables } from '../tables.ts';
import type { Version } from './api.ts';
import type { Vetted } from './vet-policy.ts';

/** Leaves room for a suffix within the length at which a verdict's labels are cut. */
const MAX_VERSION_CHARS = 200;

/**
 * Verdicts name a policy by its version alone. So a text that was edited without a new `version` gets a suffix, as in
 * `v3+2`, and one text has one name in all of an agent's environments.
 */
async function versionFor({ key, redactor }: Host, trx: Queries, agent: string, vetted: Vetted): Promise<string> {
  const written = storedId(redactor.text(vetted.version).slice(0, MAX_VERSION_CHARS));
  for (let count = 1; ; count++) {
    const version = count === 1 ? written : `${written}+${count}`;
    const named = await policyTables(trx)
      .selectFrom('managed_texts')
      .select(['id', 'environment'])
      .where((row) => row.and({ agent, version }))
      .executeTakeFirst();
    if (!named || named.id === keyedHash(key, agent, named.environment, vetted.exact)) return version;
  }
}

/** Safe to repeat. */
export async function storeText(host: Host, trx: Queries, place: Place, vetted: Vetted): Promise<Version> {
  const { agent, environment } = columnsOf(place);
  const texts = policyTables(trx);
  const id = keyedHash(host.key, agent, environment, vetted.exact);
  const known = await texts
    .selectFrom('managed_texts')
    .select(['id', 'version'])
    .where('id', '=', id)
    .executeTakeFirst();
  if (known) return known;
  const version = await versionFor(host, trx, agent, vetted);
  await texts
    .insertInto('managed_texts')
    .values({ id, agent, environment, version, ...keep(host.key, vetted.exact, vetted.shown) })
    .execute();
  return { id, version };
}
