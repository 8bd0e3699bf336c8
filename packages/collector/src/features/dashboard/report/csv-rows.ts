import { DateTime } from 'luxon';
import { DIMENSIONS, type DimensionKey, NO_VALUE, RANKED } from '../../../model/dimensions.ts';
import { conditionsOf, type TurnFilter } from '../../../model/filter.ts';
import type { Language } from '../../../model/wording.ts';
import type { AtStake, Dashboard, Figures, PeriodFigures, RankedRow } from '../api.ts';
import { namesIn } from '../display-names.ts';
import { CSV_LABELS, type CsvLabel } from './csv-labels.ts';

type Values = Partial<Record<Exclude<CsvLabel, 'cost' | 'atStake'>, string | number | null>> & {
  cost?: Figures['cost'];
  atStake?: AtStake;
};
export type Row = Values & { section: CsvLabel };

const seconds = (ms: number | null): number | null => ms && ms / 1000;

function figureValues({ verdicts, approvals, rates, ...rest }: Figures): Values {
  const percents = Object.entries(rates).map(([name, { part, whole }]) => [
    name,
    whole === 0 ? null : `${((100 * part) / whole).toFixed(2)}%`,
  ]);
  return { ...rest, ...verdicts, ...approvals, ...Object.fromEntries(percents) };
}

const rankedValues = (row: RankedRow): Values => ({ ...row, sessions: row.sessions.intercepted });

export function csvRows(dashboard: Dashboard, filter: TurnFilter, language: Language): Row[] {
  const { tz, breakdowns, costs, responseTimes, comparison, current, previous, outOf } = dashboard;
  const nameOf = namesIn(dashboard.names, language);
  const local = (instant: string): string => DateTime.fromISO(instant, { zone: tz }).toFormat('yyyy-MM-dd HH:mm');
  const span = ({ from, to }: PeriodFigures): Values => ({ name: tz, from: local(from), to: local(to) });
  const timed = (figures: PeriodFigures): Values => ({
    ...figureValues(figures),
    ...span(figures),
    waitSeconds: seconds(figures.waitMs?.median ?? null),
  });
  // Zero would say that there were none.
  const blanks = Object.fromEntries(dashboard.omitted.map((key) => [key, null]));
  const section = (label: CsvLabel, rows: Values[]): Row[] =>
    rows.map((row) => ({ ...row, ...blanks, section: label }));
  const list = (label: CsvLabel, key: DimensionKey, rows: Values[]): Row[] =>
    section(label, rows).map((row) => {
      const name = String(row.name ?? NO_VALUE);
      return { ...row, name, displayName: nameOf(key, name) };
    });

  return [
    section(
      'filter',
      conditionsOf(filter).map(([key, value]) => ({
        name: `${key}: ${value}`,
        displayName: key === 'minCost' ? null : `${DIMENSIONS[key].name[language]}: ${nameOf(key, value) ?? value}`,
      })),
    ),
    section('current', [{ ...timed(current), sessions: dashboard.sessions.all, atStake: dashboard.atStake }]),
    section('outOf', outOf ? [{ ...span(current), ...outOf }] : []),
    section('previous', [
      comparison.isFair ? timed(previous) : { ...span(previous), displayName: CSV_LABELS[language].unfair },
    ]),
    section(
      'series',
      dashboard.series.map((slot) => (slot.to <= (comparison.firstRecordedAt ?? '') ? span(slot) : timed(slot))),
    ),
    list(
      'rule',
      'rule',
      [...dashboard.rules, dashboard.unnamedRule ?? []]
        .flat()
        .map((rule) => ({ ...rankedValues(rule), ...rule.approvals, lastFiredAt: local(rule.lastFiredAt) })),
    ),
    list('allowingRule', 'rule', dashboard.allowingRules),
    // Rules and task types have fuller sections of their own.
    ...RANKED.filter((key) => key !== 'rule' && key !== 'taskType').map((key) =>
      list(key, key, breakdowns[key].map(rankedValues)),
    ),
    list('taskType', 'taskType', dashboard.taskTypes.map(figureValues)),
    list('modelCost', 'model', costs.model),
    list('toolCost', 'calledTool', costs.tool),
    list('agentCost', 'agent', costs.agent),
    ...(['agent', 'model', 'tool'] as const).map((key) =>
      list(
        `${key}Time`,
        key === 'tool' ? 'calledTool' : key,
        responseTimes[key].map(({ name, total, measured, medianMs, p95Ms }) => ({
          name,
          [key === 'agent' ? 'turns' : 'calls']: total,
          measured,
          medianSeconds: seconds(medianMs),
          p95Seconds: seconds(p95Ms),
        })),
      ),
    ),
  ].flat();
}
