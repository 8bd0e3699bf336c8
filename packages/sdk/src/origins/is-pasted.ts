import { charAt, IDEOGRAPH, isMark, kindOf } from './spelling/characters.ts';
import type { Match } from './spelling/match-spelling.ts';

/** How many letters around a value two texts must share for one to be a copy of the other. */
export interface Likeness {
  /** When that is all of the earlier text. */
  whole: number;
  /** When it is all of one quoted string, such as a field of a result. */
  field: number;
  part: number;
}

interface Reach {
  letters: number;
  endsText: boolean;
  endsField: boolean;
}

const QUOTE = charAt('"', 0);
/** A comparison ends after this many marks, and counts as a copy, which is the side that trusts less. */
const MAX_MARKS = 1000;
/** A shorter document may be what the user typed too. */
const MIN_PASTED_CHARS = 20;

/** Whether a text holds all of a document, and more. */
export const encloses = (text: string, document: string): boolean =>
  document.length >= MIN_PASTED_CHARS && text.length > document.length && text.includes(document);

/** What the user asked for, in an input into which documents were pasted. */
export const withoutDocuments = (input: string, documents: readonly string[]): string =>
  documents.reduce((rest, document) => (encloses(rest, document) ? rest.replaceAll(document, '') : rest), input);

function reach(copy: string, at: number, source: string, from: number, step: 1 | -1, enough: number): Reach {
  const found = { letters: 0, endsText: false, endsField: false };
  let marks = 0;
  for (let [here, there] = [at, from]; found.letters < enough; here += step, there += step) {
    for (; isMark(charAt(source, there)) && ++marks < MAX_MARKS; there += step)
      found.endsField ||= charAt(source, there) === QUOTE;
    while (isMark(charAt(copy, here)) && ++marks < MAX_MARKS) here += step;
    if (marks >= MAX_MARKS) return { ...found, letters: enough };
    const char = charAt(source, there);
    if (char === 0) return { ...found, endsText: true, endsField: true };
    if (char !== charAt(copy, here)) break;
    found.letters += kindOf(char) === IDEOGRAPH ? 2 : 1;
  }
  return found;
}

/** Whether a value stands in `copy` because the text around it was copied from `source`. Layout does not matter. */
export function isPasted(copy: string, here: Match, source: string, there: Match, needed: Likeness): boolean {
  const before = reach(copy, here.start - 1, source, there.start - 1, -1, needed.part);
  const after = reach(copy, here.end, source, there.end, 1, needed.part);
  const isWhole = before.endsText && after.endsText;
  const enough = isWhole ? needed.whole : before.endsField && after.endsField ? needed.field : needed.part;
  return before.letters + after.letters >= enough;
}
