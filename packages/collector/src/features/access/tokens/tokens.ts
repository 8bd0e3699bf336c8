import { recordAudit } from '../../../host/audit.ts';
import type { Identity, Seat } from '../../../host/caller.ts';
import type { Area } from '../../../model/reach.ts';
import { UserError } from '../../../model/user-error.ts';
import type { Queries } from '../../../store/database/database.ts';
import { areaDetails } from '../area.ts';
import { personOf } from '../person-of.ts';
import { newSecret, rowKeyOf, rowKeysOf } from '../secret.ts';
import { accessTables, type TokenRow } from '../tables.ts';

export const areaOf = ({ area }: TokenRow): Area | undefined => (area === null ? undefined : JSON.parse(area));

export const holderOf = (row: TokenRow): Identity => ({
  name: row.name,
  role: row.role,
  seats: [{ role: row.role, area: areaOf(row) }],
});

/** Oldest first, revoked ones included. */
export const listTokens = (queries: Queries): Promise<TokenRow[]> =>
  accessTables(queries).selectFrom('access_tokens').selectAll().orderBy('created_ms').orderBy('name').execute();

export function findToken(queries: Queries, token: string): Promise<TokenRow | undefined> {
  return accessTables(queries)
    .selectFrom('access_tokens')
    .selectAll()
    .where('digest', 'in', rowKeysOf(token))
    .where('revoked_ms', 'is', null)
    .executeTakeFirst();
}

async function findByName(queries: Queries, name: string): Promise<TokenRow | undefined> {
  return (await listTokens(queries)).find((row) => row.revoked_ms === null && personOf(row.name) === personOf(name));
}

/** Returns the token, which cannot be read again. A revoked token's name is free, so its holder stays one approver. */
export async function createToken(
  trx: Queries,
  { name, role, area }: Seat & { name: string },
  actor: string,
): Promise<string> {
  const taken = await findByName(trx, name);
  if (taken) throw new UserError(`A token named ${taken.name} exists. Choose another name, or revoke that one first.`);
  const token = `navlog_${newSecret()}`;
  const row = {
    digest: rowKeyOf(token, area !== undefined),
    name,
    role,
    area: area ? JSON.stringify(area) : null,
    created_ms: Date.now(),
    revoked_ms: null,
  };
  await accessTables(trx).insertInto('access_tokens').values(row).execute();
  await recordAudit(trx, { actor, action: 'token.created', details: { name, role, ...areaDetails(area) } });
  return token;
}

/** Also signs out every browser that signed in with it. */
export async function revokeToken(trx: Queries, name: string, actor: string): Promise<TokenRow> {
  const row = await findByName(trx, name);
  if (!row) throw new UserError(`No active token is named ${name}. "navlog token list" shows them.`);
  const tables = accessTables(trx);
  await tables.updateTable('access_tokens').set({ revoked_ms: Date.now() }).where('digest', '=', row.digest).execute();
  await tables.deleteFrom('sign_ins').where('token_digest', '=', row.digest).execute();
  const details = { name: row.name, role: row.role, ...areaDetails(areaOf(row)) };
  await recordAudit(trx, { actor, action: 'token.revoked', details });
  return row;
}
