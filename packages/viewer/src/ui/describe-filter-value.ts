import { NO_VALUE, unnamedOf } from '@navlog/collector/dimensions';
import { formatDateTime, formatInstant } from '../i18n/format.ts';
import { language } from '../i18n/language.ts';
import { choiceName } from '../i18n/words.ts';
import { textOf } from './sealed-values.ts';
import { type FilterKey, isDimension } from './turn-filter.ts';
import { OWN_ZONE, wallClockOf } from './zoned-period.ts';

export function describeFilterValue(key: FilterKey, value: string, zone: string = OWN_ZONE): string {
  if (key === 'user' || key === 'tag') return textOf(key, value);
  if (isDimension(key)) return value === NO_VALUE ? unnamedOf(key)[language.value] : (choiceName(key, value) ?? value);
  const { date, time } = wallClockOf(value, zone);
  if (!date) return value;
  return time
    ? formatDateTime(`${date}T${time}Z`, 'UTC')
    : formatInstant(date, { dateStyle: 'medium', timeZone: 'UTC' });
}
