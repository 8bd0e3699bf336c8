import { regexOf } from './functions/matches.ts';
import { libraryFunction } from './library.ts';
import { RedactedText, type Value } from './value.ts';

const general = libraryFunction('matches', true);
const LOOKS_AT_NEIGHBOURS = /(?<!\[)\^|\$|\\[AbBz]/;

/** `matches` with a fixed pattern, compiled once. It takes time in proportion to the text, whatever the pattern. */
export function compilePattern(pattern: string): (text: Value) => Value {
  const regex = regexOf(pattern);
  const holdsInPieces = !LOOKS_AT_NEIGHBOURS.test(pattern);
  return (text) => {
    if (typeof text === 'string') return regex.test(text);
    const holds = holdsInPieces && text instanceof RedactedText && text.pieces.some((piece) => regex.test(piece));
    return holds || general([text, pattern]);
  };
}
