import { before, eachMatch, endOf, type Finding, matchAt } from '../finding.ts';
import {
  ASIAN_SURNAMES,
  BRANDS,
  NOT_ALONE,
  PERSON_AFTER,
  PERSON_BEFORE,
  PINYIN_GIVEN,
  PLACE_BEFORE,
  THING_AFTER,
  THING_BEFORE,
  THING_PREFIXES,
  THING_TITLES,
} from './latin-vocabulary.ts';
import { ENOUGH, flagsOf, type Strengths, strengthsOf } from './latin-words.ts';
import { IS, plainSpelling } from './lexicon-format.ts';

interface Word extends Strengths {
  start: number;
  end: number;
  isInitial: boolean;
  isCapitals: boolean;
  /** After "van", "de" or "bin". */
  hasParticle: boolean;
}

const LATIN_EXTENDED = 'Ā-ɏḀ-ỿ';
const CAPITAL = `[A-ZÀ-ÖØ-Þ${LATIN_EXTENDED}]`;
const SMALL = `[a-zß-öø-ÿ${LATIN_EXTENDED}\\u0300-\\u036f]`;
const PART = `(?:Ma?c|D[eiu]|L[ae]|V[ao]n|Fitz|[OD]['’])?${CAPITAL}${SMALL}{1,24}`;
const WORD = `(?:${PART}(?:-(?:${PART}|${SMALL}{2,5})){0,2}|[A-Z]{2,20}|[A-Z]\\.(?:[A-Z]\\.){0,2}|[A-Z])(?![\\wÀ-ɏ])`;
const PARTICLES = "(?:(?:van|von|de[rnl]?|della|d[aiu]|d[oa]s|l[ae]|los|te[rn]|bint?i?|ibn) ){0,2}(?:[ae]l-|d['’])?";
const MAX_RUN_WORDS = 12;
const MAX_NAME_WORDS = 4;
/** Capitalised words in a row. What follows one of these signs is part of a path, a tag or an identifier. */
const RUN = new RegExp(
  `(?<![\\wÀ-ɏ\\\\$#]|\\w[.-]|</?|::)${WORD}(?:[ +]${PARTICLES}${WORD}){0,${MAX_RUN_WORDS - 1}}`,
  'g',
);
const NEXT_WORD = new RegExp(`[ +]?(${PARTICLES})(${WORD})`, 'y');
const CODE_AFTER = /\(|[./-]\w|::| ?=| v?\d+\.\d/y;
const CODE_BEFORE = /(?:[/`]|\b(?:new|class|import|extends|interface|type) )$/;
const CONTEXT_LENGTH = 32;
/** What a sign of a person nearby adds to a name's strength. */
const CONTEXT = 1;

function wordsOf(text: string, from: number, to: number): Word[] {
  const words: Word[] = [];
  NEXT_WORD.lastIndex = from;
  for (let end = from; end < to; ) {
    const [, particles, word] = NEXT_WORD.exec(text) ?? [];
    if (!word) break;
    end = NEXT_WORD.lastIndex;
    const { plain, flags, given, family } = strengthsOf(word);
    const isInitial = word.length === 1 || word[1] === '.';
    const isCapitals = !isInitial && /^[A-Z]+$/.test(word);
    words.push({
      plain,
      flags,
      given,
      family,
      start: end - word.length,
      end,
      isInitial,
      isCapitals,
      hasParticle: Boolean(particles),
    });
  }
  return words;
}

const spelled = (words: Word[]): string => words.map(({ plain }) => plain).join(' ');

/** How many words, from the one at `from`, make a phrase that passes the test. */
function phraseLength(text: string, words: Word[], from: number, test: (phrase: string) => boolean): number {
  for (let to = Math.min(words.length, from + MAX_NAME_WORDS); to > from + 1; to--)
    if (test(plainSpelling(text.slice(words[from]?.start, words[to - 1]?.end)))) return to - from;
  return 0;
}

const isBrand = (phrase: string): boolean => BRANDS.has(phrase);
const isPlace = (phrase: string): boolean => (flagsOf(phrase) & IS.place) !== 0;

/** A surname and a given name in pinyin or with a hyphen, in either order: Wang Xiaoming, Min-jun Kim. */
function isAsianName([first, ...rest]: Word[]): boolean {
  const last = rest.at(-1);
  if (!first || !last || rest.length > 2) return false;
  const isGiven = (parts: Word[]): boolean =>
    parts.every(({ flags, given, family }) => !(flags & (IS.commonWord | IS.place)) || given + family > 1) &&
    (PINYIN_GIVEN.test(spelled(parts).replace(' ', '-')) || /^[a-z]{2,5}-[a-z]{2,5}$/.test(spelled(parts)));
  return (
    (ASIAN_SURNAMES.has(first.plain) && isGiven(rest)) ||
    (ASIAN_SURNAMES.has(last.plain) && isGiven([first, ...rest.slice(0, -1)]))
  );
}

/** A frequent given name is enough alone. A rarer one, a surname or one that a city shares needs a sign. */
function strengthAlone({ plain, flags, given, family }: Strengths): number {
  if (NOT_ALONE.has(plain)) return 0;
  if (given > 3 && !(flags & IS.place)) return ENOUGH;
  return Math.max(given, family) >= 3 || (given >= 2 && flags & IS.given) ? ENOUGH - CONTEXT : 0;
}

/** The strength of exactly these words as one person's name. */
function strengthOf(words: Word[]): number {
  const full = words.filter(({ isInitial }) => !isInitial);
  const [first, last] = [full[0], full.at(-1)];
  if (!first || !last) return 0;
  const hasInitial = words.some(({ isInitial, start, end }) => isInitial && end - start > 1);
  if (first === last) {
    if (first.isCapitals) return 0;
    if (words.length === 1) return strengthAlone(first);
    // Emily R. and J. K. Rowling, but not Vitamin C.
    if (!hasInitial || words[0]?.isInitial === words.at(-1)?.isInitial) return 0;
    return (words[0] === first ? first.given : first.family) + 1.5;
  }
  if (words[0]?.isInitial ? !hasInitial : words.at(-1)?.isInitial) return 0;
  if (full.slice(1, -1).some(({ given, family }) => Math.max(given, family) < 1)) return 0;
  if (full.some(({ isCapitals }) => isCapitals)) {
    // Abbreviations and keywords are written in capitals too, so only listed names count.
    const isListed = full.every(
      ({ flags, plain, isCapitals }) => !isCapitals || (flags & (IS.given | IS.surname) && plain.length > 2),
    );
    return isListed && first.given >= 2 && last.family >= 1.5 ? first.given + last.family - 0.5 : 0;
  }
  if (isAsianName(words)) return ENOUGH;
  if (first.given === 0 || last.family === 0) return 0;
  // A common word at the end, after two names, begins the next phrase.
  if (full.length > 2 && last.family < 1) return 0;
  const given = Math.max(first.given, first.flags & IS.word ? 0 : (full.at(-2)?.given ?? 0));
  return given + last.family + (hasInitial || last.hasParticle ? 1 : 0);
}

/** Whether the words around a name make it a thing's. */
function namesThing(text: string, words: Word[], from: number, to: number, left: string): boolean {
  const end = words[to - 1]?.end ?? 0;
  if (THING_PREFIXES.has(words[from - 1]?.plain ?? '') || THING_PREFIXES.has(words[from]?.plain ?? '')) return true;
  if (words.slice(to, to + 2).some(({ plain }) => THING_TITLES.has(plain))) return true;
  if (THING_BEFORE.test(left) || matchAt(THING_AFTER, text, end)) return true;
  if (to - from > 1) return false;
  const next = words[to];
  if (next && next.plain !== 'i') return true;
  return (
    matchAt(CODE_AFTER, text, end) !== '' ||
    CODE_BEFORE.test(left) ||
    PLACE_BEFORE.test(left) ||
    /\b(?:the|an?) $/i.test(left)
  );
}

/** Adds the longest name that begins at a word of a run. Returns how many words are dealt with. */
function readName(text: string, words: Word[], from: number, found: Finding[]): number {
  const first = words[from];
  if (!first || (first.given === 0 && first.family < 2 && !first.isInitial)) return 1;
  const brandLength = phraseLength(text, words, from, isBrand);
  if (brandLength > 0) return brandLength;
  const placeLength = phraseLength(text, words, from, isPlace);
  for (let to = Math.min(words.length, from + MAX_NAME_WORDS); to > from; to--) {
    const strength = strengthOf(words.slice(from, to));
    if (strength + CONTEXT < ENOUGH) continue;
    const end = words[to - 1]?.end ?? 0;
    const left = before(text, first.start, CONTEXT_LENGTH);
    const isPointedAt = PERSON_BEFORE.test(left) || matchAt(PERSON_AFTER, text, end) !== '';
    // One name amid other capitalised words is part of a title.
    const isInTitle = to - from === 1 && from > 0 && !/(?:^|[.!?\n] ?)\w+ $/.test(left);
    if (!isPointedAt && (strength < ENOUGH || isInTitle)) continue;
    if (placeLength > 0 && !isPointedAt) break;
    if (!namesThing(text, words, from, to, left)) found.push({ kind: 'name', start: first.start, end });
    return to - from;
  }
  return Math.max(1, placeLength);
}

/** Finds names in Latin letters with no cue, by their capitals and by what the lexicon knows of each word. */
export function findLatinNames(text: string, found: Finding[]): void {
  eachMatch(RUN, text, (match) => {
    const [run] = match;
    // Most runs are the first word of a sentence.
    if (!run.includes(' ') && !run.includes('+') && strengthAlone(strengthsOf(run)) === 0) return;
    if (/^[^A-Z]/.test(run) && !/^\p{Lu}/u.test(run)) return;
    const words = wordsOf(text, match.index, endOf(match));
    for (let from = 0; from < words.length; ) from += readName(text, words, from, found);
  });
}
