import { diffArrays } from 'diff';

export interface DiffLine {
  change: 'same' | 'removed' | 'added';
  text: string;
}

/** Past this many changed lines, the text shows as replaced whole. */
const MAX_EDITS = 4000;

const linesOf = (text: string): string[] => (text ? text.trimEnd().split(/\r?\n/) : []);
const marked = (change: DiffLine['change'], lines: string[]): DiffLine[] => lines.map((text) => ({ change, text }));

export function diffLines(beforeText: string, afterText: string): DiffLine[] {
  const [before, after] = [linesOf(beforeText), linesOf(afterText)];
  const runs = diffArrays(before, after, { maxEditLength: MAX_EDITS });
  if (!runs) return marked('removed', before).concat(marked('added', after));
  return runs.flatMap(({ added, removed, value }) => marked(added ? 'added' : removed ? 'removed' : 'same', value));
}
