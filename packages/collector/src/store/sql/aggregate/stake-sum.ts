import type { DistinctCounter, IndexList } from './index-list.ts';
import type { Members } from './sums.ts';

type Tries = { members: Members; from: number; to: number };

/** Adds up actions, each at its largest amount. What each addition rounds off is carried along, so order does not matter. */
export function sumOfActions(lists: Tries[], distinct: DistinctCounter, largest: Float64Array): number {
  const met: number[] = [];
  for (const { members, from, to } of lists) {
    const actions = (members.actions as IndexList).values;
    const amounts = members.amounts as number[];
    for (let at = from; at < to; at++) {
      const action = actions[at] as number;
      const amount = amounts[at] as number;
      const isNew = distinct.isNew(action);
      if (isNew) met.push(action);
      if (isNew || amount > (largest[action] as number)) largest[action] = amount;
    }
  }
  let sum = 0;
  let lost = 0;
  for (const action of met) {
    const amount = largest[action] as number;
    const next = sum + amount;
    lost += Math.abs(sum) >= Math.abs(amount) ? sum - next + amount : amount - next + sum;
    sum = next;
  }
  // A binary fraction holds fifteen decimal digits. Those that follow are noise.
  return Number((sum + lost).toPrecision(15));
}
