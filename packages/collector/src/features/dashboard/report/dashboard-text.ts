import { DateTime } from 'luxon';
import { DIMENSIONS, type DimensionKey, RANKED, unnamedOf } from '../../../model/dimensions.ts';
import { terminalText } from '../../../model/terminal-text.ts';
import type { Dashboard, Insight, PeriodFigures, RankedRow } from '../api.ts';
import { REFUSED } from '../figures.ts';
import { cost, number, percent, seconds, share, stake, table } from './text-cells.ts';

const CHANGED = { policyVersion: 'policy', model: 'model' };

const STAKED = { deny: 'Blocked', escalate: 'Sent to a person', would_block: 'Would block' };

const HEADLINES: [name: string, show: (figures: PeriodFigures) => string, key?: Dashboard['omitted'][number]][] = [
  ['Requests', ({ turns }) => number(turns)],
  ['Checks', ({ checks }) => number(checks)],
  ['Blocked', ({ verdicts }) => number(verdicts.deny), 'deny'],
  ['Sent to a person', ({ verdicts }) => number(verdicts.escalate), 'escalate'],
  ['Would block', ({ verdicts }) => number(verdicts.would_block), 'would_block'],
  ['Checks intercepted', ({ rates }) => share(rates.interceptedChecks), 'interceptedChecks'],
  ['Requests intercepted', ({ rates }) => share(rates.interceptedTurns), 'interceptedTurns'],
  ['Autonomy rate', ({ rates }) => share(rates.autonomy), 'autonomy'],
  ['Approval rate', ({ rates }) => share(rates.approval), 'approval'],
  ['Median wait', ({ waitMs }) => (waitMs ? `${number(Math.round(waitMs.median / 100) / 10)} s` : '-'), 'wait'],
  ['Completion rate', ({ rates }) => share(rates.completion), 'completion'],
  ['Cost', cost],
];

function sentence(insight: Insight, local: (instant: string) => string): string {
  switch (insight.kind) {
    case 'nearly_always_approved':
      return `${insight.rule} is nearly always approved: ${share(insight.approved)}.`;
    case 'often_wrong':
      return `${insight.rule} is often marked wrong: ${share(insight.wrong)}.`;
    case 'quiet':
      return `${insight.rule} has not fired since ${local(insight.lastFiredAt)}; about ${number(insight.expected)} firings were to be expected.`;
    case 'shift': {
      const cause = insight.changes.map(({ kind, value }) => `${CHANGED[kind]} ${value}`).join(' and ');
      return `After ${cause}, the share of requests that ${insight.rule === null ? 'were intercepted' : `${insight.rule} fired in`} went from ${percent(insight.before)} to ${percent(insight.after)}.`;
    }
  }
}

/** The page for a terminal. */
export function dashboardText(dashboard: Dashboard): string {
  const { current, previous, tz, conversion, comparison, outOf, omitted, atStake } = dashboard;
  const local = (instant: string): string => DateTime.fromISO(instant, { zone: tz }).toFormat('yyyy-MM-dd HH:mm');
  // Names stay as they were recorded, so that they serve as flags.
  const named = (key: DimensionKey, name: string | null): string => name ?? `(${unnamedOf(key).en})`;
  const refusals = (row: RankedRow): string[] => [
    ...REFUSED.map((outcome) => (omitted.includes(outcome) ? '-' : number(row[outcome]))),
    omitted.includes('interceptedTurns') ? '-' : number(row.sessions.intercepted),
  ];
  const refusalHeadings = ['Blocked', 'To a person', 'Would block', 'Sessions'];
  const staked = REFUSED.filter((outcome) => atStake[outcome].actions > 0);
  const stakeColumns = (['intercepted', 'would_block'] as const).filter((outcome) => atStake[outcome].actions > 0);
  const notes = [
    ...(comparison.isFair
      ? []
      : [
          `No fair comparison: ${comparison.firstRecordedAt ? `recording began on ${local(comparison.firstRecordedAt)}` : 'nothing was recorded in these periods'}.`,
        ]),
    ...(outOf
      ? [
          `Only the checks that meet the filters are counted, out of ${number(outOf.checks)} in ${number(outOf.turns)} requests.`,
        ]
      : []),
    ...dashboard.changes.map(({ kind, value, at }) => `${local(at)}: ${CHANGED[kind]} changed to ${value}.`),
    ...dashboard.insights.map((insight) => sentence(insight, local)),
    ...Object.entries(conversion?.rates ?? {}).map(
      ([from, rate]) => `1 ${from} is counted as ${rate} ${conversion?.currency}.`,
    ),
  ];
  return [
    [
      `${local(current.from)} to ${local(current.to)} (${tz}), ${number(dashboard.sessions.all)} session${dashboard.sessions.all === 1 ? '' : 's'}`,
    ],
    table(
      ['This period', 'Previous', 'Figure'],
      HEADLINES.filter(([, , key]) => !key || !omitted.includes(key)).map(([name, show]) => [
        show(current),
        comparison.isFair ? show(previous) : '-',
        name,
      ]),
    ),
    table(
      ['At stake', 'Outcome'],
      staked.map((outcome) => [stake(atStake[outcome]), STAKED[outcome]]),
    ),
    notes.length > 0 ? ['', ...notes.map(terminalText)] : [],
    table(
      [
        ...refusalHeadings,
        ...stakeColumns.map((outcome) => (outcome === 'intercepted' ? 'At stake' : 'At stake on trial')),
        DIMENSIONS.rule.name.en,
      ],
      [...dashboard.rules, dashboard.unnamedRule ?? []]
        .flat()
        .map((rule) => [
          ...refusals(rule),
          ...stakeColumns.map((outcome) => stake(rule.atStake[outcome])),
          named('rule', rule.name),
        ]),
    ),
    ...RANKED.filter((key) => key !== 'rule' && key !== 'taskType').map((key) =>
      table(
        [...refusalHeadings, DIMENSIONS[key].name.en],
        dashboard.breakdowns[key].map((row) => [...refusals(row), named(key, row.name)]),
      ),
    ),
    table(
      ['Requests', 'Completed', 'Intercepted', 'Cost', DIMENSIONS.taskType.name.en],
      dashboard.taskTypes.map((row) => [
        number(row.turns),
        percent(row.rates.completion),
        percent(row.rates.interceptedTurns),
        cost(row),
        named('taskType', row.name),
      ]),
    ),
    ...(['model', 'tool', 'agent'] as const).map((label) =>
      table(
        ['Cost', 'Calls', DIMENSIONS[label].name.en],
        dashboard.costs[label].map((row) => [
          cost(row),
          number(row.calls),
          named(label === 'tool' ? 'calledTool' : label, row.name),
        ]),
      ),
    ),
    ...(['agent', 'model', 'tool'] as const).map((label) =>
      table(
        ['Median time', '95th percentile', 'Measured', DIMENSIONS[label].name.en],
        dashboard.responseTimes[label].map((row) => [
          seconds(row.medianMs),
          seconds(row.p95Ms),
          `${number(row.measured)} of ${number(row.total)}`,
          named(label === 'tool' ? 'calledTool' : label, row.name),
        ]),
      ),
    ),
  ]
    .flat()
    .join('\n');
}
