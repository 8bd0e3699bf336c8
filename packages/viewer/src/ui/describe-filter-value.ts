import { NO_VALUE, unnamedOf } from '@navlog/collector/dimensions';
import { formatDateTime } from '../i18n/format.ts';
import { language } from '../i18n/language.ts';
import { choiceName } from '../i18n/words.ts';
import { textOf } from './sealed-values.ts';
import { type FilterKey, isDimension } from './turn-filter.ts';

export function describeFilterValue(key: FilterKey, value: string): string {
  if (key === 'user' || key === 'tag') return textOf(key, value);
  if (isDimension(key)) return value === NO_VALUE ? unnamedOf(key)[language.value] : (choiceName(key, value) ?? value);
  return key === 'minCost' || Number.isNaN(Date.parse(value)) ? value : formatDateTime(value);
}
