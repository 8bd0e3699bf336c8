import type { ErasureTarget, Forgetter } from '../../host/forgetter.ts';
import type { Queries } from '../../store/database/database.ts';
import { exactOf, type KeptText, unseal } from './kept-text.ts';
import { placeOf } from './place.ts';
import { readSealedCases, readSlot, writeSlot } from './publishing/slot-state.ts';
import { policyTables, type TextRow } from './tables.ts';

const ERASED = '[erased]';

const holds = ({ holdsValue, key }: ErasureTarget, text: KeptText): boolean =>
  [text.shown, exactOf(key, text) ?? ''].some((each) => holdsValue?.(each));

/** The texts that hold the value, and whether each is in use. They are read one at a time, since each may be large. */
async function textsHolding(trx: Queries, target: ErasureTarget): Promise<(TextRow & { isInUse: boolean })[]> {
  if (!target.holdsValue) return [];
  const texts = policyTables(trx).selectFrom('managed_texts');
  const found = [];
  for (const { id } of await texts.select('id').execute()) {
    const row = await texts.selectAll().where('id', '=', id).executeTakeFirstOrThrow();
    if (!holds(target, row)) continue;
    const { enforced, trial, proposal } = await readSlot(trx, placeOf(row));
    found.push({ ...row, isInUse: [enforced, trial, proposal].some((text) => text?.id === id) });
  }
  return found;
}

async function eraseText(trx: Queries, row: TextRow): Promise<void> {
  const tables = policyTables(trx);
  const slot = await readSlot(trx, placeOf(row));
  await writeSlot(trx, placeOf(row), { ...slot, earlier: slot.earlier.filter(({ id }) => id !== row.id) });
  await tables.updateTable('managed_changes').set({ text_id: null }).where('text_id', '=', row.id).execute();
  await tables.deleteFrom('managed_texts').where('id', '=', row.id).execute();
}

async function eraseNotes(trx: Queries, { holdsValue }: ErasureTarget, dryRun: boolean): Promise<number> {
  if (!holdsValue) return 0;
  const tables = policyTables(trx);
  const noted = await tables.selectFrom('managed_changes').selectAll().where('note', 'is not', null).execute();
  const found = noted.filter(({ note }) => holdsValue(note ?? ''));
  for (const { agent, environment, revision, note } of dryRun ? [] : found) {
    const change = tables.updateTable('managed_changes').where((row) => row.and({ agent, environment, revision }));
    await change.set({ note: null }).execute();
    const place = placeOf({ agent, environment });
    const { proposal, ...slot } = await readSlot(trx, place);
    if (proposal?.note === note) await writeSlot(trx, place, { ...slot, proposal: { ...proposal, note: null } });
  }
  return found.length;
}

/**
 * Like any policy, a text goes only when it holds the very value being erased. One that is in use stays, since a rule
 * may name a person in order to stop them, and so do the cases. The erasure says so.
 */
export const forgetManagedPolicies: Forgetter = {
  name: 'managed policies',
  redact: async (host) => (await import('./redact-policies.ts')).redactPolicies(host),
  async erase(trx, target, dryRun) {
    const unused = (await textsHolding(trx, target)).filter(({ isInUse }) => !isInUse);
    for (const row of dryRun ? [] : unused) await eraseText(trx, row);
    return unused.length + (await eraseNotes(trx, target, dryRun));
  },
  async kept(trx, target) {
    if (!target.holdsValue) return [];
    const places = (await textsHolding(trx, target)).filter(({ isInUse }) => isInUse).map(placeOf);
    for (const row of await policyTables(trx)
      .selectFrom('managed_policies')
      .select(['agent', 'environment'])
      .execute()) {
      const sealed = await readSealedCases(trx, placeOf(row));
      if (sealed && target.holdsValue(unseal(target.key, sealed) ?? '')) places.push(placeOf(row));
    }
    return [
      ...new Set(places.map(({ agent, environment }) => (environment ? `${agent} (${environment})` : `${agent}`))),
    ];
  },
};

/** A pause loses its words, and stays on. */
export const forgetPauses: Forgetter = {
  name: 'reasons for pauses',
  redact: async (host) => (await import('./redact-policies.ts')).redactPauses(host),
  async erase(trx, target, dryRun) {
    if (!target.holdsValue) return 0;
    const { defaultMessage } = await import('./pauses/pauses.ts');
    const tables = policyTables(trx);
    const rows = await tables.selectFrom('pauses').selectAll().execute();
    const found = rows.filter((row) => target.holdsValue?.(row.reason) || holds(target, row));
    for (const { id, tool } of dryRun ? [] : found) {
      const blank = { reason: ERASED, shown: JSON.stringify(defaultMessage(tool)), sealed: null };
      await tables.updateTable('pauses').set(blank).where('id', '=', id).execute();
    }
    return found.length;
  },
};
