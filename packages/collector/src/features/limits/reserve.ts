import { fromUnits, toUnits } from '@navlog/sdk/policy';
import type { Reservation, ReservationResult, ShareClaim } from '@navlog/sdk/protocol';
import type { Host } from '../../host/host.ts';
import { keyedHash } from '../../host/keyed-hash.ts';
import { redactId } from '../../pipeline/redact/redact-fields.ts';
import type { Queries } from '../../store/database/database.ts';
import { insertRows } from '../../store/database/in-batches.ts';
import { readAnswers, release, resultOf } from './answers.ts';
import { OpenLedger } from './open-ledger.ts';
import { type AnswerRow, limitTables, type ShareRow } from './tables.ts';

/** An erasure knows ids as they are stored. An account must not change with the rules of redaction. */
function placeOf(
  { key, redactor }: Host,
  { account, per, holder }: ShareClaim,
): Pick<ShareRow, 'account' | 'session_hash' | 'user_hash'> {
  const hashOf = (id: string): string => keyedHash(key, redactId(id, redactor));
  return {
    account: keyedHash(key, account),
    session_hash: per === 'session' ? hashOf(holder) : null,
    user_hash: per === 'user' ? hashOf(holder) : null,
  };
}

/** Takes the shares of a request if all of them fit. */
async function answer(host: Host, ledger: OpenLedger, request: Reservation, nowMs: number): Promise<AnswerRow[]> {
  const at_ms = request.at === undefined ? nowMs : Date.parse(request.at);
  const asked = new Map<string, bigint>();
  const shares: ShareRow[] = [];
  const answers: Omit<AnswerRow, 'granted'>[] = [];
  let granted = !request.dryRun;
  for (const { id, claims } of request.calls) {
    const used: string[] = [];
    for (const claim of claims) {
      const place = placeOf(host, claim);
      const [{ account }, amount, window_ms] = [place, toUnits(claim.amount), claim.windowMs];
      const ahead = asked.get(account) ?? 0n;
      const before = ahead + (await ledger.usedIn({ account, window_ms, at_ms }));
      asked.set(account, ahead + amount);
      used.push(fromUnits(before));
      granted &&= claim.max === null || before + amount <= toUnits(claim.max);
      if (amount > 0n)
        shares.push({ ...place, call_id: id, at_ms, amount: claim.amount, lapses_ms: nowMs + window_ms });
    }
    answers.push({ call_id: id, used: JSON.stringify(used), answered_ms: nowMs });
  }
  if (granted) ledger.add(shares);
  return answers.map((each) => ({ ...each, granted: granted ? 1 : 0 }));
}

/** Answers in order. Call it inside a `write`, so that nothing changes between reading a total and taking a share. */
export async function reserve(host: Host, trx: Queries, requests: Reservation[]): Promise<ReservationResult[]> {
  await release(
    trx,
    requests.flatMap((request) => request.release),
  );
  const known = await readAnswers(
    trx,
    requests.flatMap(({ calls }) => calls.map(({ id }) => id)),
  );
  const [ledger, nowMs] = [new OpenLedger(trx), Date.now()];
  const fresh: AnswerRow[] = [];
  const results: ReservationResult[] = [];
  for (const request of requests) {
    const earlier = request.calls.map(({ id }) => known.get(id));
    const answers = earlier.some(Boolean) ? undefined : await answer(host, ledger, request, nowMs);
    results.push(resultOf(answers ?? earlier));
    if (!answers || request.dryRun) continue;
    // A refusal is kept too, or a slow copy of the request could be granted when nobody waits for it.
    fresh.push(...answers);
    for (const row of answers) known.set(row.call_id, row);
  }
  await ledger.close();
  await insertRows(limitTables(trx), 'limit_answers', fresh);
  return results;
}
