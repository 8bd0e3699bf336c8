import type { TurnFilter } from '../../../model/filter.ts';
import type { Rule } from './config.ts';

/** The turns that a rule counts. */
export const countedFilter = (rule: Rule): TurnFilter =>
  rule.type === 'rate' ? { ...rule.of, ...rule.where } : rule.where;

/** The turns among which it counts them. Unless the rule says, those of the same agent, environment, task and model. */
export function sampleFilter(rule: Rule): TurnFilter {
  const { agent, environment, taskType, model } = rule.where;
  return (rule.type === 'rate' && rule.of) || { agent, environment, taskType, model };
}

export interface Period {
  fromMs: number;
  toMs: number;
}

export function during(filter: TurnFilter, { fromMs, toMs }: Period): TurnFilter {
  return { ...filter, from: new Date(fromMs).toISOString(), to: new Date(toMs).toISOString() };
}
