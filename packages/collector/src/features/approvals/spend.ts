import type { SpendReport, SpendTotals } from '@navlog/sdk/protocol';
import type { Host } from '../../host/host.ts';
import { keyedHash } from '../../host/keyed-hash.ts';
import { idsWithin } from '../../host/own-reach.ts';
import { storedId } from '../../model/stored-id.ts';
import type { Database } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import { approvalTables } from './tables.ts';

const KEPT_MS = 35 * 86_400_000;
const FORGET_BATCH = 500;

/** Keeps a guard's running totals, and answers with those of all the others. */
export async function syncSpend(host: Host, { reporterId, entries }: SpendReport): Promise<SpendTotals> {
  const { db, redactor } = host;
  // A key does not tell whose it is, so each team has totals of its own.
  const inTeam = idsWithin(host);
  // The guard's key is a plain hash, from which a session id that is a phone number could be guessed.
  const keyed = entries.map(({ scope, key, spent }) => ({ key: keyedHash(host.key, scope, inTeam(key)), spent }));
  const totals = await inBatches([...new Set(keyed.map(({ key }) => key))], (batch) =>
    approvalTables(db.read)
      .selectFrom('spend')
      .select(({ fn, ...eb }) => {
        const own = eb.eb('reporter_id', '=', reporterId);
        return [
          'key',
          'currency',
          fn.max<number | null>(eb.case().when(own).then(eb.ref('amount')).end()).as('own'),
          fn.sum<number | null>(eb.case().when(eb.not(own)).then(eb.ref('amount')).end()).as('others'),
        ];
      })
      .where('key', 'in', batch)
      .groupBy(['key', 'currency'])
      .execute(),
  );

  const stored = new Map(totals.map(({ key, currency, own }) => [key + currency, own ?? 0]));
  const risen = new Map<string, { key: string; currency: string; amount: number }>();
  for (const { key, spent } of keyed) {
    for (const [name, amount] of Object.entries(spent)) {
      const currency = storedId(redactor.text(name));
      const highest = risen.get(key + currency)?.amount ?? stored.get(key + currency) ?? 0;
      if (amount > highest) risen.set(key + currency, { key, currency, amount });
    }
  }
  if (risen.size > 0) {
    const rows = [...risen.values()].map((row) => ({ ...row, reporter_id: reporterId, reported_ms: Date.now() }));
    await db.write((trx) =>
      inBatches(rows, (batch) =>
        approvalTables(trx)
          .insertInto('spend')
          .values(batch)
          .onConflict((conflict) =>
            conflict
              .columns(['key', 'reporter_id', 'currency'])
              .doUpdateSet((eb) => ({ amount: eb.ref('excluded.amount'), reported_ms: eb.ref('excluded.reported_ms') }))
              .whereRef('excluded.amount', '>', 'spend.amount'),
          )
          .execute(),
      ),
    );
  }

  const byKey = Map.groupBy(totals, ({ key }) => key);
  const othersOf = (key: string): Record<string, number> =>
    Object.fromEntries((byKey.get(key) ?? []).flatMap(({ currency, others }) => (others ? [[currency, others]] : [])));
  return { others: keyed.map(({ key }) => othersOf(key)) };
}

/** Deletes a batch of the sessions and days on which nobody has spent for a long time. True when there may be more. */
export async function forgetOldSpend(db: Database, nowMs: number): Promise<boolean> {
  const cutoffMs = nowMs - KEPT_MS;
  const idle = approvalTables(db.read)
    .selectFrom('spend as old')
    .select('old.key')
    .where('old.reported_ms', '<', cutoffMs)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(selectFrom('spend').select('key').whereRef('key', '=', 'old.key').where('reported_ms', '>=', cutoffMs)),
      ),
    )
    .limit(FORGET_BATCH);
  if (!(await idle.executeTakeFirst())) return false;
  await db.write((trx) => approvalTables(trx).deleteFrom('spend').where('key', 'in', idle).execute());
  return true;
}
