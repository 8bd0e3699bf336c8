import { detach } from '../../model/detach.ts';

const MAX_NAME_CHARS = 200;
const MAX_CACHED = 2000;

/** The words of `issueRefund`, `flight_number` or `orderIDs`, in lower case. Chinese is not split. */
export const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z]+|\p{sc=Han}+/gu) ?? [];

/** Reads each name once, since a few names of tools and keys come in every turn. */
export function byName<Reading>(read: (name: string) => Reading): (name: string) => Reading {
  const readings = new Map<string, Reading>();
  return (name) => {
    if (name.length > MAX_NAME_CHARS) return read(name.slice(-MAX_NAME_CHARS));
    if (readings.size > MAX_CACHED) readings.clear();
    if (!readings.has(name)) readings.set(detach(name), read(detach(name)));
    return readings.get(name) as Reading;
  };
}

export const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));
