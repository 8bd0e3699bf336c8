import { stringify } from 'csv-stringify/sync';
import { DateTime } from 'luxon';
import { RANKED } from '../../../model/dimensions.ts';
import { conditionsOf, type TurnFilter } from '../../../model/filter.ts';
import type { Dashboard, Figures, PeriodFigures } from '../api.ts';
import { CSV_LABELS, type CsvLabel } from './csv-labels.ts';

const COLUMNS = [
  'name',
  'displayName',
  'from',
  'to',
  'sessions',
  'turns',
  'checks',
  'allow',
  'deny',
  'escalate',
  'would_block',
  'approved',
  'rejected',
  'expired',
  'pending',
  'markedWrong',
  'interceptedChecks',
  'interceptedTurns',
  'autonomy',
  'approval',
  'completion',
  'waitSeconds',
  'lastFiredAt',
  'calls',
  'unpricedCalls',
  'estimatedCalls',
  'unknown',
] as const satisfies CsvLabel[];

type Values = Partial<Record<(typeof COLUMNS)[number], string | number | null>> & { cost?: Figures['cost'] };
type Row = Values & { section: CsvLabel };

const NAMED_AS: Partial<Record<CsvLabel, string>> = { allowingRule: 'rule', toolCost: 'tool', agentCost: 'agent' };

/** Each is a column, so their number has a bound. */
const MAX_CURRENCIES = 50;

function figureValues({
  turns,
  checks,
  verdicts,
  approvals,
  rates,
  cost,
  unpricedCalls,
  estimatedCalls,
}: Figures): Values {
  const percents = Object.entries(rates).map(([name, { part, whole }]) => [
    name,
    whole === 0 ? null : `${((100 * part) / whole).toFixed(2)}%`,
  ]);
  return {
    turns,
    checks,
    ...verdicts,
    ...approvals,
    ...Object.fromEntries(percents),
    cost,
    unpricedCalls,
    estimatedCalls,
  };
}

function rowsOf(dashboard: Dashboard, filter: TurnFilter, language: 'en' | 'zh'): Row[] {
  const { tz, breakdowns, costs } = dashboard;
  const local = (instant: string): string => DateTime.fromISO(instant, { zone: tz }).toFormat('yyyy-MM-dd HH:mm');
  const timed = (figures: PeriodFigures): Values => ({
    name: tz,
    from: local(figures.from),
    to: local(figures.to),
    ...figureValues(figures),
    waitSeconds: figures.waitMs && figures.waitMs.median / 1000,
  });
  const names = new Map(dashboard.names.map((name) => [`${name.label} ${name.value}`, name[language]]));
  const section = (label: CsvLabel, rows: Values[]): Row[] =>
    rows.map((row) => ({ ...row, section: label, displayName: names.get(`${NAMED_AS[label] ?? label} ${row.name}`) }));

  return [
    section(
      'filter',
      conditionsOf(filter).map(([name, value]) => ({ name: `${name}: ${value}` })),
    ),
    section('current', [{ ...timed(dashboard.current), sessions: dashboard.sessions.all }]),
    section('previous', [timed(dashboard.previous)]),
    section('series', dashboard.series.map(timed)),
    section(
      'rule',
      dashboard.rules.map((rule) => ({
        ...rule,
        ...rule.approvals,
        sessions: rule.sessions.intercepted,
        lastFiredAt: local(rule.lastFiredAt),
      })),
    ),
    section(
      'rule',
      breakdowns.rule
        .filter(({ name }) => name === null)
        .map((row) => ({ ...row, sessions: row.sessions.intercepted })),
    ),
    section('allowingRule', dashboard.allowingRules),
    // Rules and task types have fuller sections of their own.
    ...RANKED.filter((key) => key !== 'rule' && key !== 'taskType').map((label) =>
      section(
        label,
        breakdowns[label].map((row) => ({ ...row, sessions: row.sessions.intercepted })),
      ),
    ),
    section(
      'taskType',
      dashboard.taskTypes.map((row) => ({ name: row.name, sessions: row.sessions, ...figureValues(row) })),
    ),
    ...(['model', 'tool', 'agent'] as const).map((label) => section(`${label}Cost`, costs[label])),
  ].flat();
}

/** The page as one table, for a spreadsheet to filter by section. The BOM makes Excel read it as UTF-8. */
export function dashboardCsv(dashboard: Dashboard, filter: TurnFilter, language: 'en' | 'zh'): string {
  const labels = CSV_LABELS[language];
  const rows = rowsOf(dashboard, filter, language);
  const currencies = [...new Set(rows.flatMap(({ cost }) => Object.keys(cost ?? {})))].slice(0, MAX_CURRENCIES).sort();
  const header = [
    labels.section,
    ...COLUMNS.map((column) => labels[column]),
    ...currencies.map((currency) => `${labels.cost} (${currency})`),
  ];
  const records = rows.map(({ section, cost = {}, ...values }) => [
    labels[section],
    // A spreadsheet may skip leading white space and find a formula behind it.
    ...COLUMNS.map((column) => values[column]).map((value) => (typeof value === 'string' ? value.trimStart() : value)),
    ...currencies.map((currency) => (Object.hasOwn(cost, currency) ? cost[currency] : null)),
  ]);
  // Where the list separator is a semicolon, an unquoted one would begin a new cell.
  return stringify([header, ...records], {
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_string: true,
  });
}
