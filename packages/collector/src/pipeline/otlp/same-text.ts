import { HASH_LENGTH, KIND_SYNTAX, WITHHELD } from '../../model/marker.ts';

const MARKER = `\\[${KIND_SYNTAX}:[a-z0-9]{${HASH_LENGTH}}\\]`;
const BARE = new RegExp(MARKER, 'y');
/** A marker that stands for a number in JSON brings its own quotes. */
const QUOTED = new RegExp(`(\\\\{0,7}")${MARKER}\\1`, 'y');
/** Texts that are made to be hard to line up are taken to differ, which keeps the work linear. */
const STEPS_PER_CHAR = 4;

const NUMBER = /^(?=(?:\D*[\d０-９]){4})(?!.*\p{L}{10}|.*(?:\p{L}{3}.*[ ;]){2})/su;
/** What a marker of each kind can have stood for. Any other kind can have been anything. */
const SHAPES = new Map([
  ['email', /^\S+(?:@|＠|%40|&#|&commat;|\\u0040)\S+$/],
  ['name', /^(?!.*(?<![\w%:])\d)/s],
  ...['phone', 'card', 'us_ssn', 'cn_id', 'passport', 'id_number', 'birth_date'].map((kind) => [kind, NUMBER] as const),
]);
const BASE64 = /^[\w+/-]{15,}=*$/;
const MAX_SHAPED_CHARS = 200;

const shapeOf = (marker: string): RegExp | undefined =>
  SHAPES.get(marker.slice(marker.indexOf('[') + 1, marker.indexOf(':')));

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
  /** Where that began, and what it must look like. */
  start: number;
  shape: RegExp | undefined;
}

/** Takes more of the plain text for what the marker hides, up to where it could be that. False when nothing more could. */
function widen(guess: Guess, text: string, marked: string): boolean {
  const { start, shape } = guess;
  while (guess.plain < text.length) {
    guess.plain += markerAt(text, guess.plain)?.length ?? 1;
    if (!shape) return true;
    if (guess.plain - start > MAX_SHAPED_CHARS) return false;
    const next = marked[guess.marked];
    if (text[guess.plain] !== next && next !== '[' && text[guess.plain] !== '[') continue;
    const hidden = text.slice(start, guess.plain);
    if (shape.test(hidden) || BASE64.test(hidden)) return true;
  }
  return false;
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
    if (first && !second)
      guesses.push({ inFirst: true, marked: i + first.length, plain: j, start: j, shape: shapeOf(first) });
    else if (second && !first)
      guesses.push({ inFirst: false, marked: j + second.length, plain: i, start: i, shape: shapeOf(second) });

    let guess = guesses.at(-1);
    for (; guess && !widen(guess, guess.inFirst ? b : a, guess.inFirst ? a : b); guess = guesses.at(-1)) guesses.pop();
    if (!guess) return false;
    [i, j] = guess.inFirst ? [guess.marked, guess.plain] : [guess.plain, guess.marked];
  }
  return false;
}
