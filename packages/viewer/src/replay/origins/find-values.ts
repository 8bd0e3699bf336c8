import { locateValues } from '@navlog/sdk/origins';
import type { Finder, Stretch } from '../../ui/highlight.ts';

/** Each text on show is searched for each value. */
const MAX_VALUES = 100;

/** Import this file lazily: it brings the whole matcher with it. */
export function finderOf(values: string[]): Finder {
  const sought = [...new Set(values)].slice(0, MAX_VALUES);
  const known = new Map<string, Stretch[]>([['', []]]);
  return (text) => {
    const found = known.get(text) ?? locateValues(text, sought);
    known.set(text, found);
    return found;
  };
}
