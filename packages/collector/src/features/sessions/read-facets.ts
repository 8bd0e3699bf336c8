import { byKey, FACETS } from '../../model/dimensions.ts';
import { READERS } from '../../model/field-values.ts';
import { type Grouping, groups, type Measure } from '../../store/aggregation.ts';
import type { TraceStore } from '../../store/trace-store.ts';
import type { Facets } from './api.ts';

/** "Lately" is a number of turns, so that a quiet collector and old imported traces have their menus too. */
const LATEST_TURNS = 100_000;
const MAX_CHOICES = 200;

/** The commonest values, so that a tag which differs for every turn leaves room for the others. */
function commonest(by: (typeof FACETS)[number]): Grouping {
  const { check, call } = READERS[by];
  const kinds: Measure['of'][] =
    check || call ? [...(check ? ['checks' as const] : []), ...(call ? ['calls' as const] : [])] : ['turns'];
  return groups(
    byKey(kinds, (of) => ({ of, take: 'count' })),
    { by, top: { limit: MAX_CHOICES, by: kinds } },
  );
}

export async function readFacets(traces: TraceStore, signal?: AbortSignal): Promise<Facets> {
  const { quarters } = await traces.aggregate({}, { quarters: { kind: 'quarters' } });
  let counted = 0;
  const earliest = quarters.findLast(({ turns }) => {
    counted += turns;
    return counted >= LATEST_TURNS;
  });
  const from = new Date(earliest?.startMs ?? 0).toISOString();
  const answers = await traces.aggregate({ from }, byKey(FACETS, commonest), { signal });
  return byKey(FACETS, (key) => answers[key].flatMap(({ name }) => name || []).sort());
}
