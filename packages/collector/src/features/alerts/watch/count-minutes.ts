import type { Host } from '../../../host/host.ts';
import { byKey } from '../../../model/dimensions.ts';
import { instantsOf, type Period } from '../../../model/filter.ts';
import { type AggregateOptions, type Answers, type Grouping, groups, TURNS } from '../../../store/aggregation.ts';
import type { DashboardConfig } from '../../dashboard/config.ts';
import { COSTS } from '../../dashboard/figures.ts';
import type { WithAlerts } from '../config.ts';
import { MINUTE_MS, type Rule } from '../rules/config.ts';
import { countedFilter, sampleFilter } from '../rules/rule-filters.ts';
import { emptyTally, minuteOf, type Tally } from './series.ts';

const MATCHES = {
  ...TURNS,
  lastStartMs: { of: 'turns', take: 'lastStartMs' },
  lastActiveMs: { of: 'turns', take: 'lastEndMs' },
} as const;
const SPEND = { ...COSTS, pricedCalls: { of: 'calls', take: 'count', per: 'currency' } } as const;

function questionsOf(rule: Rule, slots: number[]) {
  const [counted, sample] = [countedFilter(rule), sampleFilter(rule)];
  return {
    matches: groups(MATCHES, { slots, where: [counted] }),
    sample: groups(TURNS, { slots, where: [sample] }),
    both: groups(TURNS, { slots, where: [counted, sample] }),
    spend: groups(SPEND, { slots: rule.type === 'budget' ? slots : [], where: [counted] }),
  };
}

type RuleAnswers = Answers<ReturnType<typeof questionsOf>>;

/** By slot. Other currencies count where the dashboard's rates lead from them to the budget's. */
function talliesOf(rule: Rule, answers: RuleAnswers, { currency: base, rates }: DashboardConfig): Map<number, Tally> {
  const tallies = new Map<number, Tally>();
  const at = (slot: number): Tally => tallies.get(slot) ?? (tallies.set(slot, emptyTally()).get(slot) as Tally);
  for (const { slot, turns, lastStartMs, lastActiveMs } of answers.matches)
    Object.assign(at(slot), { sample: turns, matches: turns, lastStartMs, lastActiveMs });
  for (const { slot, turns } of answers.sample) at(slot).sample += turns;
  for (const { slot, turns } of answers.both) at(slot).sample -= turns;
  if (rule.type !== 'budget') return tallies;

  const worth = (name: string): number => (name === base ? 1 : (Object.hasOwn(rates, name) && rates[name]) || NaN);
  for (const { slot, amounts, pricedCalls, unpricedCalls } of answers.spend) {
    at(slot).uncounted += unpricedCalls;
    for (const [currency, amount] of amounts) {
      const rate = currency === rule.daily.currency ? 1 : worth(currency) / worth(rule.daily.currency);
      if (Number.isNaN(rate)) at(slot).uncounted += pricedCalls.get(currency) ?? 0;
      else at(slot).spent += amount * rate;
    }
  }
  return tallies;
}

export interface Minutes {
  /** Each rule's tallies, in time order. */
  byRule: Map<Rule, [minute: number, tally: Tally][]>;
  /** Those in which a turn is still running. */
  running: number[];
}

/** Counts a period of whole minutes for all the rules, in one query. */
export async function countMinutes(
  { traces, config }: Pick<Host<WithAlerts>, 'traces' | 'config'>,
  rules: Rule[],
  period: Period,
  options: AggregateOptions,
): Promise<Minutes> {
  const first = minuteOf(period.fromMs);
  const slots = Array.from({ length: minuteOf(period.toMs) - first + 1 }, (_, slot) => (first + slot) * MINUTE_MS);
  const asked: Record<string, Grouping> = { running: groups(TURNS, { slots, where: [{ status: 'running' }] }) };
  for (const rule of rules)
    for (const [name, question] of Object.entries(questionsOf(rule, slots))) asked[`${rule.id} ${name}`] = question;
  const answers: Record<string, { slot: number }[]> = await traces.aggregate(instantsOf(period), asked, options);

  const minutesOf = (rule: Rule): [number, Tally][] => {
    const own = byKey(['matches', 'sample', 'both', 'spend'], (name) => answers[`${rule.id} ${name}`]) as RuleAnswers;
    const tallies = [...talliesOf(rule, own, config.dashboard)].sort(([a], [b]) => a - b);
    return tallies.map(([slot, tally]) => [first + slot, tally]);
  };
  return {
    byRule: new Map(rules.map((rule) => [rule, minutesOf(rule)])),
    running: (answers.running ?? []).map(({ slot }) => first + slot),
  };
}
