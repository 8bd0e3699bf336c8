import { recordAudit } from '../../../host/audit.ts';
import type { Identity } from '../../../host/caller.ts';
import { UserError } from '../../../model/user-error.ts';
import type { Queries } from '../../../store/database/database.ts';
import { personOf } from '../person-of.ts';
import { digestOf, newSecret } from '../secret.ts';
import { accessTables, type TokenRow } from '../tables.ts';

/** Oldest first, revoked ones included. */
export const listTokens = (queries: Queries): Promise<TokenRow[]> =>
  accessTables(queries).selectFrom('access_tokens').selectAll().orderBy('created_ms').orderBy('name').execute();

export function findToken(queries: Queries, token: string): Promise<TokenRow | undefined> {
  return accessTables(queries)
    .selectFrom('access_tokens')
    .selectAll()
    .where('digest', '=', digestOf(token))
    .where('revoked_ms', 'is', null)
    .executeTakeFirst();
}

async function findByName(queries: Queries, name: string): Promise<TokenRow | undefined> {
  return (await listTokens(queries)).find((row) => row.revoked_ms === null && personOf(row.name) === personOf(name));
}

/** Returns the token, which cannot be read again. A revoked token's name is free, so its holder stays one approver. */
export async function createToken(trx: Queries, { name, role }: Identity, actor: string): Promise<string> {
  const taken = await findByName(trx, name);
  if (taken) throw new UserError(`A token named ${taken.name} exists. Choose another name, or revoke that one first.`);
  const token = `navlog_${newSecret()}`;
  const row = { digest: digestOf(token), name, role, created_ms: Date.now(), revoked_ms: null };
  await accessTables(trx).insertInto('access_tokens').values(row).execute();
  await recordAudit(trx, { actor, action: 'token.created', details: { name, role } });
  return token;
}

/** Also signs out every browser that signed in with it. */
export async function revokeToken(trx: Queries, name: string, actor: string): Promise<TokenRow> {
  const row = await findByName(trx, name);
  if (!row) throw new UserError(`No active token is named ${name}. "navlog token list" shows them.`);
  const tables = accessTables(trx);
  await tables.updateTable('access_tokens').set({ revoked_ms: Date.now() }).where('digest', '=', row.digest).execute();
  await tables.deleteFrom('sign_ins').where('token_digest', '=', row.digest).execute();
  await recordAudit(trx, { actor, action: 'token.revoked', details: { name: row.name, role: row.role } });
  return row;
}
