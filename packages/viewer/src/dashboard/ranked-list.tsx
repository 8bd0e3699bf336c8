import './ranked-list.css';
import type { JSX } from 'preact';
import { formatNumber } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import type { Dashboard, RankedRow } from '../ui/api-types.ts';
import { Card } from '../ui/layout.tsx';
import { conditionOn, WORKERS, type Worker } from './drill-filter.ts';
import { Drill, FilterName, SessionsLink } from './links.tsx';
import { amountIn, currenciesOf, formatSpent, REFUSALS } from './metrics.ts';
import { useReport } from './report.ts';
import { t } from './strings.ts';
import { useFolded } from './use-folded.tsx';

const SHOWN_ROWS = 6;

/** The sessions of a row's interceptions or, where it has none, of its would-blocks. */
export function RowSessions({ label, row }: { label: keyof Dashboard['breakdowns']; row: RankedRow }): JSX.Element {
  const outcome = row.deny + row.escalate > 0 ? 'intercepted' : 'would_block';
  return <SessionsLink to={{ ...conditionOn(label, row.name), outcome }} count={row.sessions[outcome]} />;
}

export function RankedList({ label }: { label: keyof Dashboard['breakdowns'] }): JSX.Element {
  const all = useReport().data.breakdowns[label];
  const [rows, toggle] = useFolded(all, SHOWN_ROWS);
  const title = t.by(words.field[label]);
  const longest = Math.max(...all.map((row) => row.deny + row.escalate + row.would_block));
  return (
    <Card title={title} actions={toggle}>
      {rows.length === 0 && <p class="dash-none">{t.noneRecorded(words.field[label])}</p>}
      <ol class="dash-ranked" aria-label={title}>
        {rows.map((row) => (
          <li key={row.name}>
            <FilterName label={label} value={row.name} />
            <RowSessions label={label} row={row} />
            <span class="dash-ranked-figure number">
              {row.deny + row.escalate > 0 && <strong>{formatNumber(row.deny + row.escalate)}</strong>}
              {row.would_block > 0 && (
                <span class="toned small" data-tone="would_block" title={words.outcome.would_block}>
                  {' '}
                  +{formatNumber(row.would_block)}
                </span>
              )}
            </span>
            <span
              class="dash-bar"
              role="img"
              aria-label={REFUSALS.map((outcome) => `${words.outcome[outcome]} ${row[outcome]}`).join(', ')}
            >
              {REFUSALS.map(
                (outcome) =>
                  row[outcome] > 0 && (
                    <i key={outcome} data-tone={outcome} style={{ width: `${(100 * row[outcome]) / longest}%` }} />
                  ),
              )}
            </span>
          </li>
        ))}
      </ol>
    </Card>
  );
}

const CURRENCY_TONES = ['accent', 'plan', 'tool'];

/** Each row is ranked, and its bar drawn, among those of its first currency. What has no price comes last. */
export function CostList({ worker }: { worker: Worker }): JSX.Element {
  const { costs, current } = useReport().data;
  const currencies = currenciesOf(current);
  const all = costs[worker]
    .map((row) => {
      const currency = currencies.find((code) => amountIn(row, code) > 0);
      return currency === undefined
        ? { ...row, group: currencies.length, amount: 0 }
        : { ...row, group: currencies.indexOf(currency), amount: amountIn(row, currency) };
    })
    .sort((a, b) => a.group - b.group || b.amount - a.amount);
  const [rows, toggle] = useFolded(all, SHOWN_ROWS);
  const title = t.costBy(words.field[worker]);
  const largest = (group: number): number => all.find((row) => row.group === group)?.amount ?? 1;
  return (
    <Card title={title} actions={toggle}>
      {rows.length === 0 && <p class="dash-none">{t.noCost}</p>}
      <ol class="dash-ranked dash-costs" aria-label={title}>
        {rows.map(({ name, cost, group, amount, calls, unpricedCalls }) => (
          <li key={name}>
            <FilterName label={WORKERS[worker]} value={name} />
            <span class="dash-sessions">
              {amount > 0 && unpricedCalls > 0
                ? `${t.calls(calls)} · ${t.someUnpriced(unpricedCalls)}`
                : t.calls(calls)}
            </span>
            <strong class="dash-ranked-figure number">
              <Drill to={conditionOn(WORKERS[worker], name)}>{amount > 0 ? formatSpent(cost) : words.unpriced}</Drill>
            </strong>
            <span class="dash-bar">
              {amount > 0 && (
                <i
                  data-tone={CURRENCY_TONES[group] ?? 'neutral'}
                  style={{ width: `${(100 * amount) / largest(group)}%` }}
                />
              )}
            </span>
          </li>
        ))}
      </ol>
    </Card>
  );
}
