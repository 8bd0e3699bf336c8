import { formatNumber } from '../../i18n/format.ts';
import { words } from '../../i18n/words.ts';
import type { PeriodFigures } from '../../ui/api-types.ts';
import type { Metric } from '../metrics.ts';
import { t } from '../strings.ts';

export type Drawn = Pick<Metric, 'name' | 'tone' | 'value' | 'format'>;

export const allowedMetric = (): Drawn => ({
  name: words.outcome.allow,
  tone: 'allow',
  value: ({ verdicts }) => verdicts.allow,
  format: formatNumber,
});

export interface Reading {
  name: string;
  value: string;
  tone?: string;
}

/** What one hour or day of the chart says in words. */
export function readingsOf(point: PeriodFigures, metrics: Drawn[]): Reading[] {
  const readings = metrics.map(({ name, tone, value, format }) => {
    const amount = value(point);
    return { name, tone, value: amount === null ? '–' : format(amount) };
  });
  return [...readings, { name: t.requests, value: formatNumber(point.turns) }];
}
