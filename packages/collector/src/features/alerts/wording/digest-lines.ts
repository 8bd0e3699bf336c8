import { sumsText } from '../../../host/money-text.ts';
import type { DimensionKey } from '../../../model/dimensions.ts';
import type { TurnFilter } from '../../../model/filter.ts';
import type { Language } from '../../../model/wording.ts';
import type { AtStake, Dashboard, Figures, Insight } from '../../dashboard/api.ts';
import type { DashboardConfig } from '../../dashboard/config.ts';
import { namesIn } from '../../dashboard/display-names.ts';
import { number, percent } from '../../dashboard/report/text-cells.ts';
import { describeFilter } from './describe-filter.ts';
import { DIGEST_PHRASES } from './digest-phrases.ts';
import { inertText } from './inert-text.ts';
import { PHRASES } from './phrases.ts';

const MAX_NOTES = 3;

const sums = (amounts: Record<string, number>): string => sumsText(amounts, inertText);

/** What matters most comes first, since a chat service cuts a long message. */
export function digestLines(
  dashboard: Dashboard,
  filter: TurnFilter,
  config: DashboardConfig,
  language: Language,
): string[] {
  const { current, previous, comparison, atStake } = dashboard;
  const say = DIGEST_PHRASES[language];
  const known = namesIn(dashboard.names, language);
  const nameOf = (key: DimensionKey, value: string | null): string => known(key, value) ?? inertText(value ?? '');
  const line = (label: string, ...parts: (string | false)[]): string =>
    PHRASES[language].labelled(label, parts.filter(Boolean).join(say.and));
  const compared = (show: (figures: Figures) => string): string =>
    show(current) + (comparison.isFair && show(previous) ? say.before(show(previous)) : '');
  const stake = (tries: number, { checks, actions: valued, amounts }: AtStake['deny']): string | false =>
    valued > 0 && say.atStake(sums(amounts), { tries, actions: tries - checks + valued, valued });
  const list = (heading: string, items: string[]): string[] =>
    items.length > 0 ? [heading, ...items.map((item) => `· ${item}`)] : [];

  function note(insight: Insight): string {
    const rule = nameOf('rule', insight.rule);
    if (insight.kind === 'quiet') return say.quiet(rule);
    if (insight.kind !== 'shift')
      return say[insight.kind](rule, percent('wrong' in insight ? insight.wrong : insight.approved));
    return say.shift(insight.rule === null ? undefined : rule, percent(insight.before), percent(insight.after));
  }

  const scope = describeFilter(filter, config, language);
  if (current.turns === 0) return [...scope, say.empty];
  const verdicts = (outcome: keyof AtStake & keyof Figures['verdicts']): string =>
    line(
      nameOf('outcome', outcome),
      compared((figures) => number(figures.verdicts[outcome])),
      stake(current.verdicts[outcome], atStake[outcome]),
    );
  const rate = (key: 'interceptedTurns' | 'completion'): string =>
    line(
      say[key],
      compared(({ rates }) => percent(rates[key])),
    );
  const decisions = Object.entries(current.approvals)
    .filter(([, count]) => count > 0)
    .map(([answer, count]) => `${nameOf('approval', answer)} ${number(count)}`);
  const checks = [
    verdicts('deny'),
    verdicts('escalate'),
    decisions.length > 0 && line(say.decisions, ...decisions),
    current.verdicts.would_block > 0 && verdicts('would_block'),
    rate('interceptedTurns'),
  ];
  const cost = [
    sums(current.cost) !== '' && compared((figures) => sums(figures.cost)),
    current.estimatedCalls > 0 && say.estimated,
    current.unpricedCalls > 0 && say.unpriced(current.unpricedCalls),
  ];
  const rules = dashboard.rules
    .filter(({ deny, escalate }) => deny + escalate > 0)
    .map((rule) =>
      line(
        nameOf('rule', rule.name),
        say.interceptions(rule.deny + rule.escalate),
        stake(rule.deny + rule.escalate, rule.atStake.intercepted),
      ),
    );
  const times = dashboard.responseTimes.agent.flatMap(({ name, medianMs, p95Ms }) =>
    medianMs === null || p95Ms === null
      ? []
      : line(nameOf('agent', name), `${say.time(medianMs)} / ${say.time(p95Ms)}`),
  );

  return [
    ...scope,
    line(
      say.requests,
      compared(({ turns }) => number(turns)),
    ),
    ...(current.checks > 0 ? checks : [say.unchecked]),
    rate('completion'),
    cost.some(Boolean) && line(say.cost, ...cost),
    !comparison.isFair && say.unfair,
    ...list(say.rules, rules),
    ...list(say.notes, dashboard.insights.slice(0, MAX_NOTES).map(note)),
    ...list(say.times, times),
  ].filter((text) => text !== false);
}
