import type { Match } from './spelling/match-spelling.ts';
import { writtenIndexes } from './spelling/plain-text.ts';
import { recipientsOf } from './spelling/recipients.ts';
import { SearchedText } from './spelling/searched-text.ts';
import { wantedOf } from './spelling/wanted.ts';

/** Where a text holds any of these values, in whatever spelling. The places are in order and do not overlap. */
export function locateValues(text: string, values: readonly unknown[]): Match[] {
  const searched = new SearchedText(text);
  const matches = values
    .flatMap(recipientsOf)
    .flatMap((value) => wantedOf(value) ?? [])
    .flatMap((wanted) => [...searched.find(wanted)]);
  const written = writtenIndexes(text);
  let reached = 0;
  return matches
    .sort((one, other) => one.start - other.start || other.end - one.end)
    .flatMap(({ start, end }) => {
      if (start < reached) return [];
      reached = end;
      return { start: written(start), end: written(end) };
    });
}
