import { formatDateTime } from '../i18n/format.ts';
import { choiceName } from '../i18n/words.ts';
import { textOf } from './sealed-values.ts';
import { type FilterKey, isDimension } from './turn-filter.ts';

export function describeFilterValue(key: FilterKey, value: string): string {
  if (key === 'user' || key === 'tag') return textOf(key, value);
  if (isDimension(key)) return choiceName(key, value) ?? value;
  return key === 'minCost' || Number.isNaN(Date.parse(value)) ? value : formatDateTime(value);
}
