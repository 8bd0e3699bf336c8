import { DateTime } from 'luxon';
import { DIMENSIONS, RANKED } from '../../../model/dimensions.ts';
import { terminalText } from '../../../model/terminal-text.ts';
import type { Dashboard, Figures, Insight, PeriodFigures, RankedRow, Share } from '../api.ts';

const CHANGED = { policyVersion: 'policy', model: 'model' };

const number = (count: number): string => count.toLocaleString('en');
/** Rounding never turns some into none, or nearly all into all. */
function percent({ part, whole }: Share): string {
  if (whole === 0) return '-';
  const exact = (100 * part) / whole;
  return `${(part % whole === 0 ? exact : Math.min(99.9, Math.max(0.1, exact))).toFixed(1)}%`;
}
const share = (value: Share): string =>
  value.whole === 0 ? '-' : `${percent(value)} (${number(value.part)} of ${number(value.whole)})`;
const money = (amount: number): string =>
  amount.toLocaleString('en', {
    maximumSignificantDigits: 2,
    maximumFractionDigits: 2,
    roundingPriority: 'morePrecision',
  });

function cost({
  cost: amounts,
  unpricedCalls,
  estimatedCalls,
}: Pick<Figures, 'cost' | 'unpricedCalls'> & Partial<Figures>): string {
  const parts = Object.entries(amounts)
    .sort()
    .map(([currency, amount]) => `${money(amount)} ${currency}`);
  const sum = parts.concat(unpricedCalls > 0 ? `${number(unpricedCalls)} unpriced` : []).join(' + ') || '-';
  return estimatedCalls ? `${sum} (${number(estimatedCalls)} estimated)` : sum;
}

const HEADLINES: [string, (figures: PeriodFigures) => string][] = [
  ['Turns', ({ turns }) => number(turns)],
  ['Checks', ({ checks }) => number(checks)],
  ['Blocked', ({ verdicts }) => number(verdicts.deny)],
  ['Sent to a person', ({ verdicts }) => number(verdicts.escalate)],
  ['Would block', ({ verdicts }) => number(verdicts.would_block)],
  ['Checks intercepted', ({ rates }) => share(rates.interceptedChecks)],
  ['Turns intercepted', ({ rates }) => share(rates.interceptedTurns)],
  ['Autonomy rate', ({ rates }) => share(rates.autonomy)],
  ['Approval rate', ({ rates }) => share(rates.approval)],
  ['Median wait', ({ waitMs }) => (waitMs ? `${number(Math.round(waitMs.median / 100) / 10)} s` : '-')],
  ['Completion rate', ({ rates }) => share(rates.completion)],
  ['Cost', cost],
];

/** The name comes last and unpadded, so that wide characters in it cannot push the numbers out of line. */
function table(header: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const all = [header, ...rows].map((row) => row.map(terminalText));
  const widths = header.map((_, column) => Math.max(...all.map((row) => row[column]?.length ?? 0)));
  return [
    '',
    ...all.map((row) =>
      row.map((cell, column) => (column === row.length - 1 ? cell : cell.padStart(widths[column] ?? 0))).join('  '),
    ),
  ];
}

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
      return `${insight.rule ?? 'Interception'} went from ${percent(insight.before)} to ${percent(insight.after)} of turns after ${cause}.`;
    }
  }
}

/** The page for a terminal. */
export function dashboardText(dashboard: Dashboard): string {
  const { current, previous, tz, conversion } = dashboard;
  const local = (instant: string): string => DateTime.fromISO(instant, { zone: tz }).toFormat('yyyy-MM-dd HH:mm');
  const named = (name: string | null): string => name ?? '(none)';
  const refusals = (row: RankedRow): string[] => [
    ...[row.deny, row.escalate, row.would_block, row.sessions.intercepted].map(number),
    named(row.name),
  ];
  const notes = [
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
      HEADLINES.map(([name, show]) => [show(current), show(previous), name]),
    ),
    notes.length > 0 ? ['', ...notes.map(terminalText)] : [],
    ...RANKED.filter((key) => key !== 'taskType').map((key) =>
      table(
        ['Blocked', 'To a person', 'Would block', 'Sessions', DIMENSIONS[key].name.en],
        dashboard.breakdowns[key].map(refusals),
      ),
    ),
    table(
      ['Turns', 'Completed', 'Intercepted', 'Cost', DIMENSIONS.taskType.name.en],
      dashboard.taskTypes.map((row) => [
        number(row.turns),
        percent(row.rates.completion),
        percent(row.rates.interceptedTurns),
        cost(row),
        named(row.name),
      ]),
    ),
    ...(['model', 'tool', 'agent'] as const).map((label) =>
      table(
        ['Cost', 'Calls', DIMENSIONS[label].name.en],
        dashboard.costs[label].map((row) => [cost(row), number(row.calls), named(row.name)]),
      ),
    ),
  ]
    .flat()
    .join('\n');
}
