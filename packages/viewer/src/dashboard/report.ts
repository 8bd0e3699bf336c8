import { NO_VALUE } from '@navlog/collector/dimensions';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { formatInstant, formatPercent, formatStake } from '../i18n/format.ts';
import { LOCALES, language } from '../i18n/language.ts';
import { can } from '../shell/me.ts';
import type { Dashboard, Share } from '../ui/api-types.ts';
import { describeFilterValue } from '../ui/describe-filter-value.ts';
import { type FilterKey, type FilterValues, valuesOf, withoutValue, withValue } from '../ui/turn-filter.ts';
import { pageUrl } from '../ui/urls.ts';
import type { SetQuery } from '../ui/use-query.ts';
import { type Conditions, drillFilter, entriesOf } from './drill-filter.ts';

export type Label = keyof Dashboard['breakdowns'] | 'model' | 'calledTool';

export const rateOf = ({ part, whole }: Share): number | null => (whole === 0 ? null : part / whole);

/** Rounding never turns some into none, or nearly all into all. */
export function formatRate(rate: number): string {
  if (rate > 0 && rate < 0.0005) return `<${formatPercent(0.001)}`;
  return formatPercent(rate < 1 ? Math.min(rate, 0.999) : rate);
}

export const formatShare = ({ part, whole }: Share): string => (whole === 0 ? '–' : formatRate(part / whole));

/** The actions behind so many checks. Only the retries of an action that has a value can be told from new actions. */
export const actionsIn = (checks: number, valued: Dashboard['atStake']['deny']): number =>
  checks - valued.checks + valued.actions;

/** The page's data with what every part of the page needs to word it and link it. */
export class Report {
  readonly data: Dashboard;
  /** The page's filter, with the period as instants. */
  readonly filter: FilterValues;
  readonly setQuery: SetQuery;
  readonly #names: Map<string, Dashboard['names'][number]>;

  constructor(data: Dashboard, filter: FilterValues, setQuery: SetQuery) {
    this.data = data;
    this.filter = { ...filter, from: data.current.from, to: data.current.to };
    this.setQuery = setQuery;
    this.#names = new Map(data.names.map((name) => [`${name.label} ${name.value}`, name]));
  }

  get isFiltered(): boolean {
    return Object.keys(this.filter).length > 2;
  }

  displayName(label: string, value: string): string | undefined {
    return this.#names.get(`${label === 'calledTool' ? 'tool' : label} ${value}`)?.[language.value];
  }

  nameOf(label: Label, value: string | null): string {
    return (value && this.displayName(label, value)) || describeFilterValue(label, value ?? NO_VALUE);
  }

  /** Whether the filter leaves this figure nothing to tell. */
  hides(figure: string): boolean {
    return this.data.omitted.some((key) => key === figure);
  }

  /** Whether an hour or a day was over before the first recording, so that its zeros mean nothing. */
  isUnrecorded({ to }: { to: string }): boolean {
    return to <= (this.data.comparison.firstRecordedAt ?? '');
  }

  stake(amounts: Record<string, number>): string {
    const order = this.data.stakeCurrencies;
    return Object.entries(amounts)
      .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))
      .map(([currency, amount]) => formatStake({ amount, currency }))
      .join(' + ');
  }

  isFilteredBy(key: FilterKey, value: string): boolean {
    return valuesOf(this.filter, key).includes(value);
  }

  /** Undefined for someone who may not see sessions. */
  sessionsUrl(figure: Conditions): string | undefined {
    return can('view') ? pageUrl('sessions', { ...drillFilter(this.filter, figure), tz: this.data.tz }) : undefined;
  }

  /** Filters the page, or lifts the filter if it is already in force. */
  toggle(conditions: Conditions): void {
    const entries = entriesOf(conditions);
    const isOn = entries.every(([key, value]) => this.isFilteredBy(key, value));
    const change = isOn ? withoutValue : withValue;
    this.setQuery(Object.fromEntries(entries.map(([key, value]) => [key, change(this.filter, key, value)])));
  }

  day(at: string): string {
    return formatInstant(at, { month: 'short', day: 'numeric', timeZone: this.data.tz });
  }

  /** Dec 19 – 25, 2026, with times unless it is whole days. */
  range({ from, to }: { from: string; to: string }, withYear = true): string {
    const timeZone = this.data.tz;
    const isMidnight = (at: string): boolean => this.day(at) !== this.day(new Date(Date.parse(at) - 1).toISOString());
    const isDays = isMidnight(from) && isMidnight(to) && from < to;
    const time = isDays ? {} : ({ hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const);
    const options = {
      year: withYear ? 'numeric' : undefined,
      month: 'short',
      day: 'numeric',
      timeZone,
      ...time,
    } as const;
    const [start, end] = [new Date(from), new Date(Date.parse(to) - (isDays ? 1 : 0))];
    // Intl writes a Chinese range in bare digits.
    if (language.value === 'zh')
      return [...new Set([start, end].map((at) => formatInstant(at, options)))]
        .join(' – ')
        .replace(/^(\d+年)(.* – )\1/, '$1$2');
    return new Intl.DateTimeFormat(LOCALES[language.value], options).formatRange(start, end);
  }
}

export const ReportContext = createContext<Report | undefined>(undefined);

export const useReport = (): Report => useContext(ReportContext) as Report;
