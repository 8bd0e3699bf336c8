import { formatCosts, formatDuration, formatMoney, formatNumber } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import type { Figures, PeriodFigures } from '../ui/api-types.ts';
import type { Tone } from '../ui/looks.ts';
import type { Conditions } from './drill-filter.ts';
import { metricText as m } from './metric-strings.ts';
import { actionsIn, formatRate, type Report, rateOf } from './report.ts';
import { t } from './strings.ts';

export const REFUSALS = ['deny', 'escalate', 'would_block'] as const;
export type Refusal = (typeof REFUSALS)[number];

export interface Metric {
  key: keyof typeof m.meaning;
  name: string;
  kind: 'count' | 'rate' | 'duration' | 'money';
  tone: Tone;
  /** Fewer interceptions are not better in themselves, so most figures have no good direction. */
  better?: 'higher' | 'lower';
  /** Null where there is nothing to measure. */
  value(figures: PeriodFigures): number | null;
  format(value: number): string;
  /** The line under the figure. */
  basis: string;
  stake?: string;
  /** Further figures that cannot be added to the first. Each moves by itself. */
  addends?: Pick<Metric, 'name' | 'value' | 'format'>[];
  /** The sessions behind it. */
  drill: Conditions;
  sessions: number;
}

export const MAX_CURRENCIES = 5;

/** The currencies that cost anything, the largest amount first. */
export const currenciesOf = ({ cost }: Pick<Figures, 'cost'>): string[] =>
  Object.entries(cost)
    .filter(([, amount]) => amount > 0)
    .sort((a, b) => b[1] - a[1])
    .map(([currency]) => currency);

export const amountIn = ({ cost }: Pick<Figures, 'cost'>, currency: string): number =>
  (Object.hasOwn(cost, currency) && cost[currency]) || 0;

/** Leaves out currencies in which nothing was spent. */
export const formatSpent = (cost: Figures['cost'], per = 1): string =>
  formatCosts(
    Object.fromEntries(currenciesOf({ cost }).map((currency) => [currency, amountIn({ cost }, currency) / per])),
  );

/** The headline figures. Cost is measured in `currency`, and the others are named beside it. */
export function metricsOf(report: Report, currency: string | undefined): Metric[] {
  const { current, previous, comparison, sessions, atStake } = report.data;
  function stakeOf(key: Refusal): string | undefined {
    const [tries, valued] = [current.verdicts[key], atStake[key]];
    if (valued.actions === 0) return undefined;
    const [actions, money] = [actionsIn(tries, valued), report.stake(valued.amounts)];
    if (valued.actions < actions) return m.atStakeInSome(money, valued.actions, actions);
    return actions < tries ? m.atStakeIn(money, actions) : m.atStake(money);
  }
  const count = (key: Refusal): Metric => ({
    key,
    name: words.outcome[key],
    kind: 'count',
    tone: key,
    value: ({ verdicts }) => verdicts[key],
    format: formatNumber,
    basis: comparison.isFair ? m.was(formatNumber(previous.verdicts[key])) : m.unfair,
    stake: stakeOf(key),
    drill: { outcome: key },
    sessions: sessions[key],
  });
  const rate = (key: keyof Figures['rates'], drill: Conditions, behind: number, better?: 'higher'): Metric => ({
    key,
    name: m.name[key],
    kind: 'rate',
    tone: 'accent',
    better,
    value: ({ rates }) => rateOf(rates[key]),
    format: formatRate,
    basis: m.basis[key](current.rates[key].part, current.rates[key].whole),
    drill,
    sessions: behind,
  });
  const spentIn = new Set([current, ...(comparison.isFair ? [previous] : [])].flatMap(currenciesOf));
  const others = [...spentIn].filter((other) => other !== currency);
  const rest = others.slice(MAX_CURRENCIES - 1).filter((other) => amountIn(current, other) > 0);
  const costIn = (code: string | undefined): Pick<Metric, 'value' | 'format'> => ({
    value: (figures) => (code === undefined ? null : amountIn(figures, code)),
    format: (amount) => formatMoney(amount, code ?? ''),
  });
  const besides = [
    rest.length > 0 && `+ ${formatCosts(Object.fromEntries(rest.map((other) => [other, amountIn(current, other)])))}`,
    current.unpricedCalls > 0 && `+ ${t.partlyUnpriced(current.unpricedCalls)}`,
    current.estimatedCalls > 0 && t.partlyEstimated(current.estimatedCalls),
  ];

  return [
    ...REFUSALS.map(count),
    rate('interceptedChecks', { outcome: 'intercepted' }, sessions.intercepted),
    rate('interceptedTurns', { outcome: 'intercepted' }, sessions.intercepted),
    rate('autonomy', { outcome: 'allow' }, sessions.allow, 'higher'),
    rate('approval', { outcome: 'escalate', approval: 'approved' }, sessions.approved),
    {
      key: 'wait',
      name: m.name.wait,
      kind: 'duration',
      tone: 'accent',
      better: 'lower',
      value: ({ waitMs }) => waitMs?.median ?? null,
      format: formatDuration,
      basis: current.waitMs ? m.mostWithin(formatDuration(current.waitMs.p90)) : m.noWaits,
      drill: { outcome: 'escalate' },
      sessions: sessions.escalate,
    },
    rate('completion', { status: 'completed' }, sessions.completed, 'higher'),
    {
      key: 'cost',
      name: m.name.cost,
      kind: 'money',
      tone: 'accent',
      better: 'lower',
      ...costIn(currency),
      addends: others.slice(0, MAX_CURRENCIES - 1).map((code) => ({ name: code, ...costIn(code) })),
      basis: besides.filter(Boolean).join(' ') || m.forRequests(current.turns),
      drill: {},
      sessions: sessions.all,
    },
  ];
}
