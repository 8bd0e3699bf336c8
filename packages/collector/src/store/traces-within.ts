import type { TurnFilter } from '../model/filter.ts';
import { overlapOf, type Reach } from '../model/reach.ts';
import type { TraceStore } from './trace-store.ts';

/** The names of the methods that take a filter, so that `tsc` asks for a new one here. */
type Query = {
  [Name in keyof TraceStore]: TraceStore[Name] extends (filter: infer First, ...rest: never) => unknown
    ? 'within' extends keyof First
      ? Name
      : never
    : never;
}[keyof TraceStore];

/** The same store, with a reach in the filter of every query. Writes and upkeep take no filter, and are not limited. */
export function tracesWithin(traces: TraceStore, reach: Reach): TraceStore {
  const limit = (filter: TurnFilter): TurnFilter => ({ ...filter, within: overlapOf(reach, filter.within) });
  const queries: Pick<TraceStore, Query> = {
    read: (filter, ...rest) => traces.read(limit(filter), ...rest),
    list: (filter, ...rest) => traces.list(limit(filter), ...rest),
    aggregate: (filter, ...rest) => traces.aggregate(limit(filter), ...rest),
    scan: (filter, ...rest) => traces.scan(limit(filter), ...rest),
    scanLength: (filter, ...rest) => traces.scanLength(limit(filter), ...rest),
    changes: (filter, ...rest) => traces.changes(limit(filter), ...rest),
  };
  return { ...traces, ...queries };
}
