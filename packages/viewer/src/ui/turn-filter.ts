import { DIMENSION_KEYS, DIMENSIONS, type DimensionKey, type KeyWith } from '@navlog/collector/dimensions';
import { joinTag, splitTag } from '@navlog/collector/tags';
import { useLocation } from 'preact-iso';
import type { TurnFilter } from './api-types.ts';
import { type SetQuery, useQuery } from './use-query.ts';

export type FilterKey = keyof TurnFilter;
type RepeatingKey = KeyWith<{ repeats: true }>;

/** A filter as the address holds it. Nothing here checks the values: the API judges them. */
export type FilterValues = { [Key in FilterKey]?: Key extends RepeatingKey ? string[] : TurnFilter[Key] & string };

export const FILTER_KEYS: readonly FilterKey[] = [
  'from',
  'to',
  ...DIMENSION_KEYS.flatMap((key): FilterKey[] => (key === 'currency' ? ['minCost', key] : [key])),
];

export const isDimension = (key: FilterKey): key is DimensionKey => key in DIMENSIONS;
export const repeats = (key: FilterKey): key is RepeatingKey => isDimension(key) && Boolean(DIMENSIONS[key].repeats);
export const valuesOf = (filter: FilterValues, key: FilterKey): string[] => [filter[key] ?? []].flat();

/** What `key` holds once `value` is asked for as well: all the values where it repeats, or else the new one. */
export function withValue(filter: FilterValues, key: FilterKey, value: string): string | string[] {
  return repeats(key) ? [...new Set([...valuesOf(filter, key), value])] : value;
}

export function withoutValue(filter: FilterValues, key: FilterKey, value: string): string[] {
  return valuesOf(filter, key).filter((other) => other !== value);
}

/** The API takes `key=value` too, and answers with `key:value`. */
function spellTag(tag: string): string {
  const parts = splitTag(tag);
  return parts ? joinTag(...parts) : tag;
}

/** With the year first, 2026/12/3 has one meaning. */
const spellDate = (text: string): string =>
  text.replace(
    /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/,
    (_, year, month, day) => `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`,
  );

/** The filter in the address, whose names are those of the API. */
export function useTurnFilter(): [filter: FilterValues, setFilter: SetQuery] {
  const [, setQuery] = useQuery();
  const { searchParams } = new URL(useLocation().url, location.origin);
  const entries = FILTER_KEYS.flatMap((key) => {
    const values = searchParams.getAll(key).filter(Boolean);
    if (key === 'from' || key === 'to') return values.slice(-1).map((value) => [key, spellDate(value)]);
    return values.length > 0 ? [[key, repeats(key) ? [...new Set(values.map(spellTag))] : values.at(-1)]] : [];
  });
  return [Object.fromEntries(entries), setQuery];
}
