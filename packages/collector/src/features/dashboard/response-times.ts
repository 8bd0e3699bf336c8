import type { GroupRow, Measure } from '../../store/aggregation.ts';
import type { TimeRow } from './api.ts';
import { byName } from './breakdowns.ts';

const TIMES = { percentiles: { median: 50, p95: 95 } } as const;

export const timesOf = <Of extends 'turns' | 'calls'>(of: Of) =>
  ({ total: { of, take: 'count' }, time: { of, take: TIMES } }) as const satisfies Record<string, Measure>;

export function timeRows(groups: GroupRow<ReturnType<typeof timesOf>>[], limit: number): TimeRow[] {
  return groups
    .map(({ name, total, time }) => ({
      name,
      total,
      measured: time?.measured ?? 0,
      medianMs: time?.median ?? null,
      p95Ms: time?.p95 ?? null,
    }))
    .sort((a, b) => (b.p95Ms ?? -1) - (a.p95Ms ?? -1) || byName(a, b))
    .slice(0, limit);
}
