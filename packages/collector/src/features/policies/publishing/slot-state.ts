import type { Queries } from '../../../store/database/database.ts';
import { columnsOf, type Place } from '../place.ts';
import { policyTables } from '../tables.ts';
import type { Slot, Version } from './api.ts';

/** One agent's policy in one environment, or in every one. It names texts and holds none. */
export interface SlotState extends Pick<Slot, 'enforced' | 'trial' | 'proposal' | 'cases'> {
  /** What was in force before, the latest last. A rollback takes from the end, so a second one goes further back. */
  earlier: Version[];
}

export interface StoredSlot extends SlotState {
  revision: number;
}

export const EMPTY_SLOT: StoredSlot = {
  revision: 0,
  enforced: null,
  trial: null,
  proposal: null,
  cases: null,
  earlier: [],
};

export const slotOf = ({ revision, state }: { revision: number; state: string }): StoredSlot => ({
  ...JSON.parse(state),
  revision,
});

const slotAt = (queries: Queries, place: Place) =>
  policyTables(queries)
    .selectFrom('managed_policies')
    .where((row) => row.and({ ...columnsOf(place) }));

export async function readSlot(queries: Queries, place: Place): Promise<StoredSlot> {
  const row = await slotAt(queries, place).select(['revision', 'state']).executeTakeFirst();
  return row ? slotOf(row) : EMPTY_SLOT;
}

export async function readSealedCases(queries: Queries, place: Place): Promise<string | null> {
  return (await slotAt(queries, place).select('sealed_cases').executeTakeFirst())?.sealed_cases ?? null;
}

/** Until an environment has a policy of its own, it goes by the cases of the agent's for every environment. */
export async function casesPlace(queries: Queries, place: Place): Promise<Place> {
  return (await readSlot(queries, place)).revision > 0 ? place : { ...place, environment: null };
}

/** Undefined `sealedCases` stay as they are. */
export async function writeSlot(
  trx: Queries,
  place: Place,
  { revision, ...state }: StoredSlot,
  sealedCases?: string | null,
): Promise<void> {
  const row = { revision, state: JSON.stringify(state), sealed_cases: sealedCases };
  await policyTables(trx)
    .insertInto('managed_policies')
    .values({ ...columnsOf(place), ...row, sealed_cases: sealedCases ?? null })
    .onConflict((conflict) => conflict.columns(['agent', 'environment']).doUpdateSet(row))
    .execute();
}

/** What governs a guard there: the environment's own policy, or else the agent's for every environment. */
export async function governing(queries: Queries, place: Place): Promise<Pick<SlotState, 'enforced' | 'trial'>> {
  const own = await readSlot(queries, place);
  if (own.enforced || place.environment === null) return own;
  const wide = await readSlot(queries, { ...place, environment: null });
  return { enforced: wide.enforced, trial: own.trial ?? wide.trial };
}
