import { stringify } from 'csv-stringify/sync';
import type { TurnFilter } from '../../../model/filter.ts';
import type { Language } from '../../../model/wording.ts';
import type { Dashboard } from '../api.ts';
import { COUNTED } from '../breakdowns.ts';
import { CSV_LABELS, type CsvLabel } from './csv-labels.ts';
import { csvRows, type Row } from './csv-rows.ts';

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
  'measured',
  'medianSeconds',
  'p95Seconds',
] as const satisfies CsvLabel[];

/** Each has columns of its own, so their number has a bound. */
const MAX_CURRENCIES = 50;

type Column = [heading: string, read: (row: Row) => string | number | null | undefined];

const amountIn = (amounts: Record<string, number> = {}, currency: string): number | undefined =>
  Object.hasOwn(amounts, currency) ? amounts[currency] : undefined;

function columnsOf({ stakeCurrencies, atStake }: Dashboard, rows: Row[], language: Language): Column[] {
  const labels = CSV_LABELS[language];
  const currencies = [...new Set(rows.flatMap(({ cost }) => Object.keys(cost ?? {})))].slice(0, MAX_CURRENCIES).sort();
  return [
    [labels.section, ({ section }) => labels[section]],
    ...COLUMNS.map((key): Column => [labels[key], (row) => row[key]]),
    ...currencies.map((code): Column => [`${labels.cost} (${code})`, ({ cost }) => amountIn(cost, code)]),
    ...COUNTED.filter((outcome) => atStake[outcome].actions > 0).flatMap((outcome): Column[] => [
      [`${labels[outcome]}: ${labels.valued}`, (row) => row.atStake?.[outcome].actions],
      ...stakeCurrencies
        .slice(0, MAX_CURRENCIES)
        .map(
          (code): Column => [
            `${labels[outcome]}: ${labels.atStake} (${code})`,
            (row) => amountIn(row.atStake?.[outcome].amounts, code),
          ],
        ),
    ]),
  ];
}

/** The page as one table, for a spreadsheet to filter by section. The BOM makes Excel read it as UTF-8. */
export function dashboardCsv(dashboard: Dashboard, filter: TurnFilter, language: Language): string {
  const rows = csvRows(dashboard, filter, language);
  const columns = columnsOf(dashboard, rows, language);
  // A spreadsheet may skip leading white space and find a formula behind it.
  const records = rows.map((row) =>
    columns.map(([, read]) => read(row)).map((value) => (typeof value === 'string' ? value.trimStart() : value)),
  );
  // Where the list separator is a semicolon, an unquoted one would begin a new cell.
  return stringify([columns.map(([heading]) => heading), ...records], {
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_string: true,
  });
}
