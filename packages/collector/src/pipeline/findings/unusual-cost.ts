import type { Finding, Turn } from '../../model/turn.ts';

/** What one agent's turns usually cost in one currency, and how many turns say so. */
export interface UsualCost {
  currency: string;
  median: number;
  /** The 95th percentile. */
  high: number;
  turns: number;
}

const MIN_TURNS = 20;
const MIN_TIMES = 10;
/** An agent that mixes cheap and dear models is often far above its median, and that is usual for it. */
const MIN_TIMES_HIGH = 2;
const SHOWN_STEPS = 3;

/** Rules most turns out without the sort that percentiles need. */
export function mayBeUnusual(amount: number, others: readonly number[]): boolean {
  return others.reduce((far, other) => far + Number(other * MIN_TIMES <= amount), 0) > others.length / 2 - 1;
}

/** The turn cost at least ten times its agent's median, and more than its dear turns too. It points at the dearest steps. */
export function unusualCost(turn: Turn, usual: readonly UsualCost[]): Finding[] {
  return usual.flatMap(({ currency, median, high, turns }) => {
    const amount = turn.cost[currency] ?? 0;
    if (turns < MIN_TURNS || median <= 0 || !(amount >= Math.max(median * MIN_TIMES, high * MIN_TIMES_HIGH))) return [];
    const stepIds = turn.steps
      .flatMap((step) => ('cost' in step && step.cost?.currency === currency ? { id: step.id, ...step.cost } : []))
      .sort((a, b) => b.amount - a.amount)
      .slice(0, SHOWN_STEPS)
      .map(({ id }) => id);
    return { kind: 'unusual_cost', stepIds, facts: { amount, median, currency, times: Math.round(amount / median) } };
  });
}
