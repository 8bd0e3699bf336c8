import type { WindDown } from '../../record/gate/budget-status.ts';
import type { PlanItem } from '../../record/gate/gated-turn.ts';
import type { Use } from './cost-meter.ts';

/** Each success of a tool settles the next item of the plan that names it. */
export function progressOf(plan: readonly PlanItem[], successes: Map<string, number>): Pick<WindDown, 'done' | 'left'> {
  if (plan.length === 0) return { done: [...successes.keys()], left: [] };
  const unclaimed = new Map(successes);
  const progress = { done: [] as string[], left: [] as string[] };
  for (const { tool = '', title } of plan) {
    const count = unclaimed.get(tool) ?? 0;
    unclaimed.set(tool, count - 1);
    progress[count > 0 ? 'done' : 'left'].push(title);
  }
  return progress;
}

export function describeUse({ scope, name, used, limit, currency }: Use): string {
  const unit = currency ?? (name === 'time' ? 'ms' : name.replace('_', ' '));
  return `The ${scope} has used ${Number(used.toPrecision(6))} of its ${limit} ${unit}`;
}

export function describeOverrun({ scope, name, used, limit, currency }: Use): string {
  return `This call would bring the ${scope} to ${used} ${currency ?? name.replace('_', ' ')}, over its ${limit}`;
}

export function describeWindDown({ reason, done, left }: WindDown): string {
  const list = (label: string, items: string[]): string => (items.length > 0 ? ` ${label}: ${items.join('; ')}.` : '');
  return `${reason}, so no further calls will run.${list('Done', done)}${list('Not done', left)}`;
}
