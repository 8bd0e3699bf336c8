import type { Figure } from './figures.ts';
import type { IndexList } from './index-list.ts';
import type { Pass } from './pass.ts';
import { percentilesOf } from './percentiles.ts';
import { sumOfActions } from './stake-sum.ts';
import type { Members } from './sums.ts';

/** Some neighbouring rows of one cell. */
export interface Stretch {
  members: Members;
  /** The figures that take them. */
  listed: Figure[];
  from: number;
  to: number;
  firstTime: number;
  count: number;
  earlier: Stretch | undefined;
}

/** Works out a figure that is no sum, from a part's stretches. Null when it took nothing. */
export function listedValue(pass: Pass, latest: Stretch | undefined, figure: Figure): number | object | null {
  const stretches: Stretch[] = [];
  for (let stretch = latest; stretch; stretch = stretch.earlier)
    if (stretch.listed.includes(figure)) stretches.push(stretch);
  if (stretches.length === 0) return null;

  if (figure.take === 'percentiles') {
    const times = stretches.map(({ members, firstTime, count }) =>
      (members.times as IndexList).values.subarray(firstTime, firstTime + count),
    );
    return percentilesOf(times, figure.percentiles);
  }
  const distinct = pass.distinct();
  if (figure.take === 'amount') return sumOfActions(stretches, distinct, pass.amountByAction());
  const list = figure.take as 'turns' | 'sessions' | 'actions';
  for (const { members, from, to } of stretches) distinct.add(members[list] as IndexList, from, to);
  return distinct.count;
}
