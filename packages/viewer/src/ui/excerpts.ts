import type { Stretch } from './highlight.ts';

const AROUND_MARK = 160;
const MAX_EXCERPTS = 20;
/** The longest marker. */
const MARKER_CHARS = 80;

/** The nearest place at or before this one that cuts through no marker or surrogate pair. */
function cutAt(text: string, at: number): number {
  if (at >= text.length) return text.length;
  const before = text.slice(Math.max(0, at - MARKER_CHARS), at);
  return at - (/\[[\w:-]*$|[\ud800-\udbff]$/.exec(before)?.[0].length ?? 0);
}

/** The start of the next word, if that is near. Blanks at the start would be spelled out, as if the text began with them. */
const wordAt = (text: string, at: number): number =>
  at + (/^\S{0,20}\s+/.exec(text.slice(at, at + AROUND_MARK))?.[0].length ?? 0);

/** What a folded text shows: its beginning, and the surroundings of its marks. */
export function excerptsOf(text: string, foldAt: number, marks: Stretch[]): Stretch[] {
  const excerpts = [{ start: 0, end: cutAt(text, foldAt) }];
  for (const mark of marks) {
    const last = excerpts.at(-1) as Stretch;
    if (mark.end <= last.end) continue;
    const start = cutAt(text, Math.max(0, mark.start - AROUND_MARK));
    const end = cutAt(text, mark.end + AROUND_MARK);
    if (start <= last.end + AROUND_MARK) last.end = end;
    else if (excerpts.length <= MAX_EXCERPTS) excerpts.push({ start: wordAt(text, start), end });
  }
  return excerpts;
}
