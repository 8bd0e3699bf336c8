import { detach } from '../../../../model/detach.ts';
import {
  ASIAN_SURNAMES,
  NAMES_FIRST,
  NAMES_OFTEN,
  NOT_NAMES,
  THING_PREFIXES,
  THING_TITLES,
} from './latin-vocabulary.ts';
import { LEXICON } from './lexicon.ts';
import { COST_STEPS, entryOf, IS, plainSpelling, trigramsOf } from './lexicon-format.ts';

/** How strongly a word speaks for a person, as a given name and as a surname. Zero rules it out. */
export interface Strengths {
  plain: string;
  flags: number;
  given: number;
  family: number;
}

/** The strengths of a given name and a surname add up to this in a name that needs no other sign. */
export const ENOUGH = 4;
const MIN_STEM_LENGTH = 3;
const MAX_REMEMBERED_WORDS = 5000;

export const flagsOf = (plain: string): number => entryOf(LEXICON.slots, plain);

/** Whether a word that no list holds is made of English ones, as product names and jargon are: Webpack, Serializer. */
function isCoined(plain: string): boolean {
  const isWord = (start: number, end: number): boolean =>
    (entryOf(LEXICON.slots, plain, start, end) & IS.commonWord) !== 0;
  for (let cut = MIN_STEM_LENGTH; cut <= plain.length - MIN_STEM_LENGTH; cut++)
    if (isWord(0, cut) && isWord(cut, plain.length)) return true;
  return /(?:izer?|ify|able|tion|ing|ed|ly)s?$/.test(plain);
}

/** Most of the world's names are in no list, so their letters decide. */
function unlistedStrength(plain: string): number {
  if (plain.length < 3 || !/[aeiouy]/.test(plain)) return 0;
  const odds = trigramsOf(plain).reduce((sum, index) => sum + (LEXICON.trigrams[index] ?? 0), 0) / COST_STEPS;
  if (isCoined(plain)) return odds > 3 ? 1 : 0.5;
  return odds > 4 ? 2 : odds > 0 ? 1.5 : 1;
}

function givenStrength(flags: number, unlisted: number): number {
  if (flags & IS.frequentGiven) return flags & IS.commonWord ? 2 : 3.5;
  if (flags & IS.given) return flags & IS.commonWord ? 1 : flags & (IS.word | IS.place) ? 2 : 3;
  if (flags & (IS.word | IS.place)) return 0;
  return flags & IS.surname ? 1.5 : unlisted;
}

function familyStrength(flags: number, unlisted: number): number {
  if (flags & IS.topSurname) return flags & IS.commonWord ? 2.5 : 3;
  if (flags & IS.frequentSurname) return flags & IS.commonWord ? 1.5 : 3;
  if (flags & (IS.surname | IS.given)) return flags & IS.commonWord ? 0.5 : flags & (IS.word | IS.place) ? 1.5 : 2.5;
  if (flags & IS.commonWord) return 0;
  return flags & (IS.word | IS.place) ? 0.5 : unlisted;
}

function weigh(word: string): Strengths {
  const plain = plainSpelling(word);
  const flags = flagsOf(plain);
  if (NOT_NAMES.has(plain) || THING_TITLES.has(plain))
    return { plain, flags, given: plain === 'may' ? 1 : 0, family: /^(?:may|he|do)$/.test(plain) ? 0.5 : 0 };
  if (plain.includes('-') && !flags) {
    // Anne-Marie and Smith-Jones are as strong as their parts, and Al-Rashid as its last.
    const parts = plain
      .replace(/^(?:al|el)-/, '')
      .split('-')
      .map(strengthsOf);
    const mean = (role: 'given' | 'family'): number =>
      parts.some((part) => part[role] === 0 && part.flags & IS.word)
        ? 0
        : parts.reduce((sum, part) => sum + part[role], 0) / parts.length;
    return { plain, flags, given: mean('given'), family: mean('family') };
  }
  const unlisted = flags ? 0 : /^(?:Ma?c|O['’])[A-Z]/.test(word) ? 2.5 : unlistedStrength(plain);
  const family = Math.max(familyStrength(flags, unlisted), ASIAN_SURNAMES.has(plain) ? 2 : 0);
  const given = NAMES_FIRST.has(plain) ? 3.5 : NAMES_OFTEN.has(plain) ? 2 : givenStrength(flags, unlisted);
  return { plain, flags, given, family: THING_PREFIXES.has(plain) && !(flags & IS.frequentSurname) ? 0 : family };
}

const remembered = new Map<string, Strengths>();

export function strengthsOf(word: string): Strengths {
  let strengths = remembered.get(word);
  if (!strengths) {
    const own = detach(word);
    strengths = weigh(own);
    if (remembered.size >= MAX_REMEMBERED_WORDS) remembered.clear();
    remembered.set(own, strengths);
  }
  return strengths;
}

const ENDING = /-.*|(?:s|m|d|ll|ve|re|nt)$/;
/** Titles, and short words that are also names in Asia. */
const MAY_BEGIN_NAME = /^(?:mrs?|ms|miss|dr|an|my|he|do|so|may)$/;

const isOrdinary = ({ plain, flags }: Strengths): boolean =>
  ((flags || flagsOf(plain.replace(ENDING, ''))) & IS.word) !== 0 || NOT_NAMES.has(plain) || plain.length < 2;

/**
 * Whether words that stand where a name could are those of a sentence or a heading: "Please", "Basic Economy".
 * `goesOn` says that a word in lower case follows, as it does after "Will" in a question. `isAsked` says that the label
 * asks for nothing but a name, so that any listed one will do: "Last name: Church".
 */
export function isWording(value: string, goesOn: boolean, isAsked: boolean): boolean {
  const words = value.split(/[ +]/).map(strengthsOf);
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last || !isOrdinary(first)) return false;
  const isGrammar = NOT_NAMES.has(first.plain) && !MAY_BEGIN_NAME.test(first.plain);
  if (isAsked && !goesOn && !isGrammar && words.every(({ flags }) => flags & (IS.given | IS.surname))) return false;
  if (first === last) return goesOn ? first.given < 3 : first.given < 1 && first.family < 1.5;
  return words.every(isOrdinary) ? first.given === 0 || last.family === 0 : isGrammar;
}
