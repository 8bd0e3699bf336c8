import { recordAudit } from '../../../host/audit.ts';
import type { Identity } from '../../../host/caller.ts';
import type { Queries } from '../../../store/database/database.ts';
import type { WithAccess } from '../config.ts';
import { digestOf, newSecret, rowKeyOf, rowKeysOf } from '../secret.ts';
import { accessTables } from '../tables.ts';

/** Changes with the rules that give people their roles, which ends the sign-ins made under the old ones. */
function rulesDigest({ access: { oidc } }: WithAccess): string {
  return digestOf(JSON.stringify([oidc?.issuer, oidc?.client_id, oidc?.roles]));
}

/** Returns the secret for the browser's cookie. An identity with no `tokenDigest` came through OIDC. */
export async function beginSignIn(
  trx: Queries,
  config: WithAccess,
  { name, role, seats, tokenDigest }: Identity & { tokenDigest?: string },
): Promise<string> {
  const tables = accessTables(trx);
  const secret = newSecret();
  const nowMs = Date.now();
  await tables.deleteFrom('sign_ins').where('expires_ms', '<=', nowMs).execute();
  await tables
    .insertInto('sign_ins')
    .values({
      digest: rowKeyOf(secret, seats?.some(({ area }) => area) ?? false),
      name,
      role,
      seats: seats ? JSON.stringify(seats) : null,
      token_digest: tokenDigest ?? null,
      rules_digest: tokenDigest ? null : rulesDigest(config),
      expires_ms: nowMs + config.access.sign_in_lifetime,
    })
    .execute();
  await recordAudit(trx, { actor: name, action: tokenDigest ? 'sign_in.token' : 'sign_in.oidc', details: { role } });
  return secret;
}

export async function findSignIn(queries: Queries, config: WithAccess, secret: string): Promise<Identity | undefined> {
  const row = await accessTables(queries)
    .selectFrom('sign_ins')
    .select(['name', 'role', 'seats'])
    .where('digest', 'in', rowKeysOf(secret))
    .where('expires_ms', '>', Date.now())
    .where((row) => row.or([row('token_digest', 'is not', null), row('rules_digest', '=', rulesDigest(config))]))
    .executeTakeFirst();
  return row && { ...row, seats: row.seats === null ? undefined : JSON.parse(row.seats) };
}

export async function endSignIn(trx: Queries, secret: string): Promise<void> {
  const ended = await accessTables(trx)
    .deleteFrom('sign_ins')
    .where('digest', 'in', rowKeysOf(secret))
    .returning('name')
    .executeTakeFirst();
  if (ended) await recordAudit(trx, { actor: ended.name, action: 'sign_in.ended', details: {} });
}
