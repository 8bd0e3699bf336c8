import { type Encoded, findEncoded } from '../detect/base64.ts';
import { DecodedText } from '../detect/decoded-text.ts';
import type { Detector } from '../detect/detector.ts';
import type { Field } from '../detect/fields.ts';
import { FILLER, type Finding } from '../detect/finding.ts';
import type { Hit, Marking } from '../marking.ts';
import { isDistinctive } from './echoes.ts';
import { replaceMedia } from './media.ts';
import { Splicer } from './splicer.ts';

/** Redacts text that has no JSON structure to keep. `hitsIn` gives what is sensitive in text that was base64. */
export function redactFreeText(
  text: string,
  field: Field | undefined,
  detector: Detector,
  marking: Marking,
  hits: Hit[],
  hitsIn: (text: string) => Hit[],
): string {
  const decoded = new DecodedText(replaceMedia(text));
  const found = detector.find(decoded, field);
  const encoded = field?.reading === 'reference' ? [] : findEncoded(decoded.text);
  if (found.length + encoded.length === 0) return decoded.source;

  // A value that has a telling shape as well as a key is found twice.
  const keyedEnds = new Map(found.filter(({ keyed }) => keyed).map(({ start, end }) => [start, end]));
  const hitOf = ({ kind, end, cued }: Finding, start: number): Hit[] => {
    const read = decoded.text.slice(start, end);
    const value = read.includes(FILLER)
      ? decoded.source.slice(decoded.sourceIndex(start), decoded.sourceIndex(end))
      : read;
    const marker = marking.markerOf(kind, value);
    const echoes = cued === true && isDistinctive(kind, value);
    return marker ? [{ kind, value, marker, echoes, keyed: keyedEnds.get(start) === end }] : [];
  };
  const output = new Splicer(decoded.source);
  let covered = 0;
  for (const stretch of [...found, ...encoded].sort(byPlace)) {
    if (stretch.end <= covered) continue;
    // Where two findings overlap, the second still hides what the first left.
    const start = Math.max(stretch.start, covered);
    // Base64 gives way to the markers of what it held, in the open, where search and erasure can find them.
    const hidden = 'text' in stretch ? hitsIn(stretch.text) : hitOf(stretch, start);
    if (hidden.length === 0) continue;
    const markers = [...new Set(hidden.map(({ marker }) => marker))].join('');
    output.replace(decoded.sourceIndex(start), decoded.sourceIndex(stretch.end), markers);
    for (const hit of hidden) hits.push(hit);
    covered = stretch.end;
  }
  return output.toString();
}

const byPlace = (a: Finding | Encoded, b: Finding | Encoded): number => a.start - b.start || b.end - a.end;
