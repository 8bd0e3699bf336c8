import { fromUnits, toUnits } from '@navlog/sdk/policy';
import type { Reservation, ReservationResult, ShareClaim } from '@navlog/sdk/protocol';
import type { Host } from '../../host/host.ts';
import { keyedHash } from '../../host/keyed-hash.ts';
import { redactId } from '../../pipeline/redact/redact-fields.ts';
import type { Queries } from '../../store/database/database.ts';
import { insertRows } from '../../store/database/in-batches.ts';
import { addShares, removeShares, usedIn } from './ledger.ts';
import { type AnswerRow, limitTables, type ShareRow } from './tables.ts';

/** Gives shares back, and leaves word for a reservation that is still on its way. */
export async function release(trx: Queries, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const refused = { granted: 0, used: '[]', answered_ms: Date.now() } as const;
  await limitTables(trx)
    .insertInto('limit_answers')
    .values([...new Set(ids)].map((id) => ({ call_id: id, ...refused })))
    .onConflict((conflict) => conflict.column('call_id').doUpdateSet({ granted: 0 }))
    .execute();
  await removeShares(trx, (eb) => eb('call_id', 'in', ids));
}

async function earlierAnswer(trx: Queries, { calls }: Reservation): Promise<ReservationResult | undefined> {
  const ids = calls.map(({ id }) => id);
  const rows = await limitTables(trx).selectFrom('limit_answers').selectAll().where('call_id', 'in', ids).execute();
  if (rows.length === 0) return undefined;
  const byId = new Map(rows.map((row) => [row.call_id, row]));
  return {
    granted: ids.every((id) => byId.get(id)?.granted === 1),
    used: ids.map((id): string[] => JSON.parse(byId.get(id)?.used ?? '[]')),
  };
}

/** An erasure knows ids as they are stored. An account must not change with the rules of redaction. */
function placeOf(
  { key, redactor }: Host,
  { session }: Reservation,
  { account, per, holder }: ShareClaim,
): Pick<ShareRow, 'account' | 'session_hash' | 'user_hash'> {
  const hashOf = (id: string): string => keyedHash(key, redactId(id, redactor));
  const sessionId = { session: holder, user: session, agent: null }[per];
  return {
    account: keyedHash(key, account),
    session_hash: sessionId === null ? null : hashOf(sessionId),
    user_hash: per === 'user' ? hashOf(holder) : null,
  };
}

/** Inside a `write`, so that nothing changes between the reading of a total and the taking of a share. */
export async function reserve(host: Host, trx: Queries, request: Reservation): Promise<ReservationResult> {
  await release(trx, request.release);
  const earlier = await earlierAnswer(trx, request);
  if (earlier) return earlier;

  const nowMs = Date.now();
  const at_ms = request.at === undefined ? nowMs : Date.parse(request.at);
  const asked = new Map<string, bigint>();
  const shares: ShareRow[] = [];
  const used: string[][] = [];
  let fits = true;
  for (const { id, claims } of request.calls) {
    const figures: string[] = [];
    for (const claim of claims) {
      const place = placeOf(host, request, claim);
      const { account } = place;
      const [amount, window_ms] = [toUnits(claim.amount), claim.windowMs];
      const ahead = asked.get(account) ?? 0n;
      const before = ahead + (await usedIn(trx, { account, window_ms, at_ms }));
      asked.set(account, ahead + amount);
      figures.push(fromUnits(before));
      fits &&= claim.max === null || before + amount <= toUnits(claim.max);
      if (amount > 0n)
        shares.push({ ...place, call_id: id, at_ms, amount: claim.amount, lapses_ms: nowMs + window_ms });
    }
    used.push(figures);
  }
  if (request.dryRun) return { granted: false, used };

  if (fits) await addShares(trx, shares);
  // A refusal is kept too, or a slow copy of the request could be granted when nobody waits for it.
  const answers = request.calls.map(
    ({ id }, index): AnswerRow => ({
      call_id: id,
      granted: fits ? 1 : 0,
      used: JSON.stringify(used[index]),
      answered_ms: nowMs,
    }),
  );
  await insertRows(limitTables(trx), 'limit_answers', answers);
  return { granted: fits, used };
}
