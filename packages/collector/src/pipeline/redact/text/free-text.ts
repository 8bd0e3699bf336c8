import { DecodedText } from '../detect/decoded-text.ts';
import type { Detector } from '../detect/detector.ts';
import type { Field } from '../detect/fields.ts';
import { FILLER, type Finding } from '../detect/finding.ts';
import type { Hit, Marking } from '../marking.ts';
import { isDistinctive } from './echoes.ts';
import { replaceMedia } from './media.ts';
import { Splicer } from './splicer.ts';

/** Redacts text that has no JSON structure to keep. */
export function redactFreeText(
  text: string,
  field: Field | undefined,
  detector: Detector,
  marking: Marking,
  hits: Hit[],
): string {
  const decoded = new DecodedText(replaceMedia(text));
  const found = detector.find(decoded, field);
  if (found.length === 0) return decoded.source;

  const output = new Splicer(decoded.source);
  const spelling = (start: number, end: number): string =>
    decoded.source.slice(decoded.sourceIndex(start), decoded.sourceIndex(end));
  // A value that has a telling shape as well as a key is found twice.
  const keyedEnds = new Map(found.filter(({ keyed }) => keyed).map(({ start, end }) => [start, end]));
  let covered = 0;
  for (const { kind, start: from, end, cued } of found.sort(byPlace)) {
    if (end <= covered) continue;
    // Where two findings overlap, the second still hides what the first left.
    const start = Math.max(from, covered);
    const read = decoded.text.slice(start, end);
    const value = read.includes(FILLER) ? spelling(start, end) : read;
    const marker = marking.markerOf(kind, value);
    if (!marker) continue;
    output.replace(decoded.sourceIndex(start), decoded.sourceIndex(end), marker);
    const echoes = cued === true && isDistinctive(kind, value);
    hits.push({ kind, value, marker, echoes, keyed: keyedEnds.get(start) === end });
    covered = end;
  }
  return output.toString();
}

const byPlace = (a: Finding, b: Finding): number => a.start - b.start || b.end - a.end;
