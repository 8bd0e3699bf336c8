import type { Redactor } from '../../../pipeline/redact/redactor.ts';
import type { Queries } from '../../../store/database/database.ts';
import { personOf } from '../person-of.ts';
import { digestOf } from '../secret.ts';
import { accessTables } from '../tables.ts';
import type { Account } from './provider.ts';

const MAX_NAME_CHARS = 64;

/** An address loses its domain, and a name that is sensitive, such as a phone number, is passed over. */
function suggestedName({ claimSets }: Account, redactor: Redactor): string {
  const names = ['preferred_username', 'email', 'name']
    .flatMap((claim) => claimSets.map((claims) => claims[claim]))
    .filter((value) => typeof value === 'string')
    .map((value) => value.replace(/@.*/s, '').replace(/\p{C}/gu, '').trim());
  const name = names.find(
    (text) => personOf(text) && text.length <= MAX_NAME_CHARS && redactor.approver(text) === text,
  );
  return `sso:${name ?? 'user'}`;
}

/**
 * A person's name in approvals and the audit log. It is chosen once and is nobody else's, so that renaming an account
 * makes no second approver, and two people of one name stay two.
 */
export async function lastingName(trx: Queries, account: Account, redactor: Redactor): Promise<string> {
  const people = accessTables(trx).selectFrom('people').select('name');
  const digest = digestOf(JSON.stringify([account.issuer, account.subject]));
  const known = await people.where('digest', '=', digest).executeTakeFirst();
  if (known) return known.name;

  const suggested = suggestedName(account, redactor);
  let name = suggested;
  for (let count = 2; await people.where('name_key', '=', personOf(name)).executeTakeFirst(); count++) {
    name = `${suggested}-${count}`;
  }
  await accessTables(trx)
    .insertInto('people')
    .values({ digest, name, name_key: personOf(name) })
    .execute();
  return name;
}
