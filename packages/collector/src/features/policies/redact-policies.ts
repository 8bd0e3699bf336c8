// Today's rules may find a value in a text that was stored as it is, which is then sealed.
import { eachRow } from '../../host/each-row.ts';
import type { Redacting } from '../../host/forgetter.ts';
import { prepareVersion } from '../backtest/versions/prepare-version.ts';
import { exactOf, type KeptText, keep } from './kept-text.ts';
import { shownMessage } from './pauses/pauses.ts';
import { placeOf } from './place.ts';
import { readSlot, writeSlot } from './publishing/slot-state.ts';
import { policyTables } from './tables.ts';

function keptAnew({ key }: Redacting, old: KeptText, redact: (text: string) => string): KeptText {
  const exact = exactOf(key, old);
  return exact === undefined ? { shown: redact(old.shown), sealed: old.sealed } : keep(key, exact, redact(exact));
}

export async function redactPolicies(host: Redacting): Promise<void> {
  const { db, redactor } = host;
  const tables = policyTables(db.read);
  for (const { id } of await tables.selectFrom('managed_texts').select('id').execute()) {
    const old = await tables.selectFrom('managed_texts').selectAll().where('id', '=', id).executeTakeFirst();
    const kept = old && keptAnew(host, old, (text) => prepareVersion(host, text).source);
    if (kept)
      await db.write((trx) => policyTables(trx).updateTable('managed_texts').set(kept).where('id', '=', id).execute());
  }
  const noted = await tables.selectFrom('managed_changes').selectAll().where('note', 'is not', null).execute();
  await eachRow(db, noted, async (trx, { agent, environment, revision, note: old }) => {
    const note = redactor.text(old ?? '');
    await policyTables(trx)
      .updateTable('managed_changes')
      .set({ note })
      .where((row) => row.and({ agent, environment, revision, note: old }))
      .execute();
    const place = placeOf({ agent, environment });
    const { proposal, ...slot } = await readSlot(trx, place);
    if (proposal?.note === old) await writeSlot(trx, place, { ...slot, proposal: { ...proposal, note } });
  });
}

export async function redactPauses(host: Redacting): Promise<void> {
  const { db, redactor } = host;
  await eachRow(db, await policyTables(db.read).selectFrom('pauses').select('id').execute(), async (trx, { id }) => {
    const pauses = policyTables(trx);
    const old = await pauses.selectFrom('pauses').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
    const { shown, sealed } = keptAnew(host, old, (text) => shownMessage(redactor, JSON.parse(text)));
    const words = { reason: redactor.text(old.reason), shown, sealed: old.lifted_ms === null ? sealed : null };
    await pauses.updateTable('pauses').set(words).where('id', '=', id).execute();
  });
}
