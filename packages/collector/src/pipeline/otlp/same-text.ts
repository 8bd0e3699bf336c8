import { HASH_LENGTH, KIND_SYNTAX, WITHHELD } from '../../model/marker.ts';

const MARKER = `\\[${KIND_SYNTAX}:[a-z0-9]{${HASH_LENGTH}}\\]`;
const BARE = new RegExp(MARKER, 'y');
/** A marker that stands for a number in JSON brings its own quotes. */
const QUOTED = new RegExp(`(\\\\{0,7}")${MARKER}\\1`, 'y');
/** Texts that are made to be hard to line up are taken to differ, which keeps the work linear. */
const STEPS_PER_CHAR = 4;

function markerAt(text: string, index: number, pattern = BARE): string | undefined {
  if (pattern === BARE && text[index] !== '[') return undefined;
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

/** A marker ends at `marked` in one text, and what it hides may end at `plain` in the other. */
interface Guess {
  inFirst: boolean;
  marked: number;
  plain: number;
}

/** Whether two texts may be one text, redacted under different rules: where they differ, just one of them has a marker. */
export function sameText(a: string, b: string): boolean {
  if (a === b || a === WITHHELD || b === WITHHELD) return true;
  const guesses: Guess[] = [];
  let [i, j] = [0, 0];
  for (let steps = STEPS_PER_CHAR * (a.length + b.length); steps > 0; steps--) {
    if (i === a.length && j === b.length) return true;
    let [first, second] = [markerAt(a, i), markerAt(b, j)];
    if (first === second && a[i] === b[j]) {
      i += first?.length ?? 1;
      j += first?.length ?? 1;
      continue;
    }
    if (!first && !second) [first, second] = [markerAt(a, i, QUOTED), markerAt(b, j, QUOTED)];
    if (first && !second) guesses.push({ inFirst: true, marked: i + first.length, plain: j });
    else if (second && !first) guesses.push({ inFirst: false, marked: j + second.length, plain: i });

    let guess = guesses.at(-1);
    for (; guess && guess.plain >= (guess.inFirst ? b : a).length; guess = guesses.at(-1)) guesses.pop();
    if (!guess) return false;
    guess.plain += markerAt(guess.inFirst ? b : a, guess.plain)?.length ?? 1;
    [i, j] = guess.inFirst ? [guess.marked, guess.plain] : [guess.plain, guess.marked];
  }
  return false;
}
