import { createContext } from 'preact';
import { useContext, useMemo } from 'preact/hooks';

export interface Stretch {
  start: number;
  end: number;
}

/** Gives the stretches of a text to highlight, in order and not overlapping. */
export type Finder = (text: string) => Stretch[];

/** Inside it, passages and trees highlight what it finds, and fold none of that away. */
export const Highlight = createContext<Finder | undefined>(undefined);

/** More in one text would slow the page, and tell a reader no more. */
const MAX_MARKS = 500;

export function useMarks(text: string): Stretch[] {
  const find = useContext(Highlight);
  return useMemo(() => find?.(text).slice(0, MAX_MARKS) ?? [], [find, text]);
}

/** What lies in a part of the text, counted from that part's start. */
export function marksWithin(marks: Stretch[], from: number, length: number): Stretch[] {
  return marks
    .filter(({ start, end }) => end > from && start < from + length)
    .map(({ start, end }) => ({ start: Math.max(0, start - from), end: Math.min(length, end - from) }));
}

/** Pairs each of a text's parts with its own marks. */
export function shareMarks(
  parts: string[],
  marks: Stretch[],
  lengthOf: (part: string) => number = (part) => part.length,
): [part: string, marks: Stretch[]][] {
  let from = 0;
  return parts.map((part) => {
    if (marks.length === 0) return [part, marks];
    const length = lengthOf(part);
    from += length;
    return [part, marksWithin(marks, from - length, length)];
  });
}
