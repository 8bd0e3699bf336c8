import { byKey, FACETS } from '../../model/dimensions.ts';
import type { TurnFilter } from '../../model/filter.ts';
import { type Grouping, groups } from '../../store/aggregation.ts';
import type { TraceStore } from '../../store/trace-store.ts';
import { holdersOf } from '../dashboard/shown-names.ts';
import type { Facets } from './api.ts';

/** "Lately" is a number of turns, so that a quiet collector and old imported traces have their menus too. */
const LATEST_TURNS = 100_000;
const MAX_CHOICES = 200;

/** The commonest values, so that a tag which differs for every turn leaves room for the others. */
function commonest(by: (typeof FACETS)[number]): Grouping {
  const kinds = holdersOf(by);
  return groups(
    byKey(kinds, (of) => ({ of, take: 'count' })),
    { by, top: { limit: MAX_CHOICES, by: kinds } },
  );
}

export async function lately(traces: TraceStore): Promise<TurnFilter> {
  const { quarters } = await traces.aggregate({}, { quarters: { kind: 'quarters' } });
  let counted = 0;
  const earliest = quarters.findLast(({ turns }) => {
    counted += turns;
    return counted >= LATEST_TURNS;
  });
  return { from: new Date(earliest?.startMs ?? 0).toISOString() };
}

export async function readFacets(traces: TraceStore, signal?: AbortSignal): Promise<Facets> {
  const answers = await traces.aggregate(await lately(traces), byKey(FACETS, commonest), { signal });
  return byKey(FACETS, (key) => answers[key].flatMap(({ name }) => name || []).sort());
}
