import { locateValues } from '@navlog/sdk/origins';
import type { Finder, Stretch } from '../../ui/highlight.ts';

/** Import this file lazily: it brings the whole matcher with it. */
export function finderOf(values: string[]): Finder {
  const known = new Map<string, Stretch[]>([['', []]]);
  return (text) => {
    const found = known.get(text) ?? locateValues(text, values);
    known.set(text, found);
    return found;
  };
}
