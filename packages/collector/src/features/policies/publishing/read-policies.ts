import { type Caller, reachOf } from '../../../host/caller.ts';
import type { Host } from '../../../host/host.ts';
import { isWithin } from '../../../model/reach.ts';
import type { Queries } from '../../../store/database/database.ts';
import { needsSecondPerson, type WithPolicies } from '../config.ts';
import { exactOf, unseal } from '../kept-text.ts';
import { columnsOf, type Place, placeOf, touches } from '../place.ts';
import { policyTables } from '../tables.ts';
import type { ManagedText, Slot, SlotDetail } from './api.ts';
import { casesPlace, EMPTY_SLOT, governing, readSealedCases, readSlot, type StoredSlot, slotOf } from './slot-state.ts';

const MAX_HISTORY = 100;

function summaryOf(config: WithPolicies, caller: Caller | null, place: Place, { earlier, ...slot }: StoredSlot): Slot {
  return {
    agent: place.agent ?? '',
    environment: place.environment,
    ...slot,
    previous: earlier.at(-1) ?? null,
    needsSecondPerson: needsSecondPerson(config, place.environment),
    mayPublish: isWithin(reachOf(caller, 'publish'), place),
  };
}

export async function listPolicies({ config, db }: Host<WithPolicies>, caller: Caller | null): Promise<Slot[]> {
  const rows = await policyTables(db.read)
    .selectFrom('managed_policies')
    .select(['agent', 'environment', 'revision', 'state'])
    .orderBy('agent')
    .orderBy('environment')
    .execute();
  return rows
    .filter((row) => touches(reachOf(caller, 'view'), placeOf(row)))
    .map((row) => summaryOf(config, caller, placeOf(row), slotOf(row)));
}

/** Give it a transaction. One that is out of reach reads like one that nobody has published. */
export async function readPolicy(
  { config, key }: Host<WithPolicies>,
  trx: Queries,
  caller: Caller | null,
  place: Place,
): Promise<SlotDetail> {
  if (!touches(reachOf(caller, 'view'), place))
    return { ...summaryOf(config, caller, place, EMPTY_SLOT), inherited: null, casesSource: null, history: [] };
  const slot = summaryOf(config, caller, place, await readSlot(trx, place));
  const inherited = slot.enforced ? null : (await governing(trx, place)).enforced;
  const withCases = await casesPlace(trx, place);
  const sealed = slot.mayPublish ? await readSealedCases(trx, withCases) : null;
  const changes = await policyTables(trx)
    .selectFrom('managed_changes')
    .select(['revision', 'action', 'text_id as textId', 'version', 'actor', 'proposer', 'note', 'at_ms'])
    .where((row) => row.and({ ...columnsOf(place) }))
    .orderBy('revision', 'desc')
    .limit(MAX_HISTORY)
    .execute();
  return {
    ...slot,
    inherited,
    cases: (await readSlot(trx, withCases)).cases,
    casesSource: (sealed && unseal(key, sealed)) ?? null,
    history: changes.map(({ at_ms, ...change }) => ({ ...change, at: new Date(at_ms).toISOString() })),
  };
}

/** Exact only for those who may publish where it governs. */
export async function readText({ db, key }: Host, caller: Caller | null, id: string): Promise<ManagedText | undefined> {
  const row = await policyTables(db.read)
    .selectFrom('managed_texts')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (!row || !touches(reachOf(caller, 'view'), placeOf(row))) return undefined;
  const isShown = row.sealed === null || touches(reachOf(caller, 'publish'), placeOf(row));
  const exact = isShown ? exactOf(key, row) : undefined;
  const hidden = exact !== undefined ? null : isShown ? 'key_missing' : 'not_publisher';
  return { id, version: row.version, source: exact ?? row.shown, hidden };
}
