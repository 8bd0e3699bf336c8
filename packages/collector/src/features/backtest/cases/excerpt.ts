import { locateValues } from '@navlog/sdk/origins';

const AROUND_CHARS = 80;
const BREAK = /[\s，。；：、！？]/;

/** The words around the first place of each value. They are cut between words, so that no part of one passes for a value. */
export function excerptOf(text: string, values: unknown[]): string {
  const absent: string[] = [];
  const places = values.flatMap((value) => {
    const [first] = locateValues(text, [value]);
    if (!first) absent.push(String(value));
    return first ?? [];
  });
  const ranges: { start: number; end: number }[] = [];
  for (const place of places.sort((a, b) => a.start - b.start)) {
    let start = Math.max(0, place.start - AROUND_CHARS);
    let end = Math.min(text.length, place.end + AROUND_CHARS);
    while (start > 0 && start < place.start && !BREAK.test(text.charAt(start - 1))) start++;
    while (end < text.length && end > place.end && !BREAK.test(text.charAt(end))) end--;
    const last = ranges.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else ranges.push({ start, end });
  }
  return [...ranges.map(({ start, end }) => text.slice(start, end)), ...absent].join(' … ');
}
