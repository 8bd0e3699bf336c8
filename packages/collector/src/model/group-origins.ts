// The viewer loads this file too, so it imports only types.
import type { TurnOrigins, ValueOrigin } from './origins.ts';

const ORDER: ValueOrigin['from'][] = ['none', 'unknown', 'tool', 'system', 'user'];

const rankOf = ({ from, untrusted }: ValueOrigin): number => (untrusted ? -1 : ORDER.indexOf(from));

/** The values of one call that have the same source. */
export type OriginGroup = [ValueOrigin, ...ValueOrigin[]];

/** By step id, the values of each call, with the least trusted source first. Those too common to trace are left out. */
export function groupOrigins(origins: TurnOrigins | undefined): Map<string, OriginGroup[]> {
  return new Map(
    [...(origins?.calls ?? []), ...(origins?.stopped ?? [])].map(({ stepId, values }) => {
      const traced = values.filter(({ from }) => from !== 'common').sort((a, b) => rankOf(a) - rankOf(b));
      const groups = Map.groupBy(traced, ({ path: _, value: __, ...source }) => JSON.stringify(source));
      return [stepId, [...groups.values()] as OriginGroup[]];
    }),
  );
}
