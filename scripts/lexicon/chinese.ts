import { readFileSync } from 'node:fs';
import { zh_CN } from '@faker-js/faker';
import { Converter } from 'opencc-js/t2cn';
import {
  DOUBLE_SURNAMES,
  OTHER_SURNAMES,
  PLAIN_SURNAMES,
} from '../../packages/collector/src/pipeline/redact/detect/prose-names/chinese-surnames.ts';
import {
  COST_STEPS,
  FIRST_HAN,
  HAN_COUNT,
  type Lexicon,
  MAX_CHINESE_WORD_LENGTH,
} from '../../packages/collector/src/pipeline/redact/detect/prose-names/lexicon-format.ts';
import { CHINESE_THINGS, RECENT_GIVEN_CHARACTERS, TRANSCRIBING_CHARACTERS } from './chinese-additions.ts';
import { namesOf } from './faker-names.ts';

interface Entry {
  word: string;
  count: number;
  /** `nr` is a person's name, though the dictionary gives that tag to many words too, and `nrt` a foreign one. */
  tag: string;
}

/** The dictionary's names are mostly old, so today's characters get this share of the probability. */
const RECENT_SHARE = 0.35;
/** Any character may be given to a child, so those that no list shows get this probability. */
const UNSEEN_GIVEN = 5e-6;
const GRAMMAR_WORDS = '的了是在与或及把被给对到就也都还又不没很最这那哪我你您他她它们吗呢吧啊个些下说请要等各每已将';
/** A tagged word is taken for a name if each given character costs less than this, or the second if it is rare and begins no word. */
const MAX_GIVEN_COST = { typical: 6.6, possible: 8.5 };
const KIN_OR_PLACE = /^.[家子儿人王公爷道山]$|^.家[口庄湖岭湾岗洲沟嘴汇桥]$|^.(?:夫人|太太|大[哥夫])$/;
/** A character spells foreign names if this share of the words that hold it are such names. */
const MIN_FOREIGN_SHARE = 0.035;
/** A word seen this often is in everyday use. */
const EVERYDAY_COUNT = 300;

const dictionary: Entry[] = readFileSync('node_modules/@node-rs/jieba/dict.txt', 'utf8')
  .split('\n')
  .map((line) => line.split(' '))
  .map(([word = '', count, tag = '']) => ({ word, count: Number(count), tag }))
  .filter(({ word }) => word.length <= MAX_CHINESE_WORD_LENGTH && /^[\u4e00-\u9fff]+$/.test(word));

const steps = (probability: number): number => Math.max(1, Math.round(-COST_STEPS * Math.log(probability)));
const placeOf = (char: string): number => char.charCodeAt(0) - FIRST_HAN;

function countsOf(chars: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const char of chars) counts.set(char, (counts.get(char) ?? 0) + 1);
  return counts;
}

function fillGiven(table: Uint8Array, old: string[], added: string[]): void {
  const recent = [...added, ...RECENT_GIVEN_CHARACTERS];
  const [before, now] = [countsOf(old), countsOf(recent)];
  table.fill(steps(UNSEEN_GIVEN));
  for (const char of [...before.keys(), ...now.keys()]) {
    const [oldShare, newShare] = [(before.get(char) ?? 0) / old.length, (now.get(char) ?? 0) / recent.length];
    table[placeOf(char)] = steps((1 - RECENT_SHARE) * oldShare + RECENT_SHARE * newShare);
  }
  // The dictionary's names were cut out of sentences by a program, which left some of these on them.
  for (const char of GRAMMAR_WORDS) table[placeOf(char)] = 0;
}

function fillSimplified(table: Uint16Array): void {
  const simplify = Converter({ from: 't', to: 'cn' });
  for (let place = 0; place < HAN_COUNT; place++) {
    const simple = simplify(String.fromCharCode(FIRST_HAN + place));
    table[place] = /^[\u4e00-\u9fff]$/.test(simple) ? simple.charCodeAt(0) : FIRST_HAN + place;
  }
}

function fillTranscribes(table: Uint8Array): void {
  const charsOf = (entries: Entry[]): Map<string, number> => countsOf(entries.flatMap(({ word }) => [...word]));
  const all = charsOf(dictionary);
  for (const [char, count] of charsOf(dictionary.filter(({ tag }) => tag === 'nrt')))
    if (count > 2 && count / (all.get(char) ?? 1) >= MIN_FOREIGN_SHARE) table[placeOf(char)] = 1;
  for (const char of TRANSCRIBING_CHARACTERS) table[placeOf(char)] = 1;
}

/** Of the words tagged as people, those that are made like names. */
function trueNames(people: string[], { givenFirst, givenLast }: Lexicon): Set<string> {
  const counts = new Map(dictionary.map(({ word, count }) => [word, count]));
  const cost = (table: Uint8Array, char: string): number => (table[placeOf(char)] || 255) / COST_STEPS;
  const doubleSurname = new RegExp(`^(?:${DOUBLE_SURNAMES}).`);
  const isName = (name: string): boolean => {
    const [first = '', second = '', third = ''] = name;
    const isPlain = PLAIN_SURNAMES.includes(first);
    if (name.length === 2) return isPlain && cost(givenLast, second) < MAX_GIVEN_COST.typical;
    const start = counts.get(first + second) ?? 0;
    if (name.length > 3 || !(isPlain || (OTHER_SURNAMES.includes(first) && start < EVERYDAY_COUNT))) return false;
    const isRare = start === 0 && (counts.get(name) ?? 0) < EVERYDAY_COUNT / 3;
    return cost(givenFirst, second) + cost(givenLast, third) < 2 * MAX_GIVEN_COST[isRare ? 'possible' : 'typical'];
  };
  return new Set(people.filter((name) => doubleSurname.test(name) || (isName(name) && !KIN_OR_PLACE.test(name))));
}

/** Fills the tables of characters, and returns the cost of each word that is not a person's name. */
export function deriveChinese(tables: Lexicon): Map<string, number> {
  fillSimplified(tables.simplified);
  fillTranscribes(tables.transcribes);

  const people = dictionary.filter(({ tag }) => tag === 'nr' || tag === 'nrfg').map(({ word }) => word);
  const surest = people.filter((name) => name.length === 3 && PLAIN_SURNAMES.includes(name.charAt(0)));
  const recent = namesOf(zh_CN, 'first_name');
  const charsAt = (words: string[], index: number): string[] => words.map((word) => word.at(index) ?? '');
  fillGiven(tables.givenFirst, charsAt(surest, 1), charsAt(recent, 0));
  fillGiven(tables.givenLast, charsAt(surest, -1), charsAt(recent, -1));

  const names = trueNames(people, tables);
  const surnames = [...PLAIN_SURNAMES, ...OTHER_SURNAMES];
  const borne = charsAt([...names], 0);
  const bearers = countsOf(borne);
  for (const char of surnames) tables.surname[placeOf(char)] = steps((10 + (bearers.get(char) ?? 0)) / borne.length);

  const total = dictionary.reduce((sum, { count }) => sum + count, 0);
  const words = dictionary.filter(({ word }) => !names.has(word));
  const costs = new Map(words.map(({ word, count }) => [word, steps(count / total)]));
  // Nearly every time that the dictionary counted one of these alone, it was a surname.
  for (const char of PLAIN_SURNAMES.replace(/[张孔汤戴]/g, '')) costs.set(char, steps(EVERYDAY_COUNT / total));
  const familiar = steps((10 * EVERYDAY_COUNT) / total);
  // The dictionary has 唐山市 and not 唐山.
  for (const { word, count } of dictionary.filter(({ word, tag }) => tag === 'ns' && /^..市$/.test(word)))
    if (!costs.has(word.slice(0, 2))) costs.set(word.slice(0, 2), steps(count / total));
  for (const word of CHINESE_THINGS) costs.set(word, Math.min(costs.get(word) ?? familiar, familiar));
  return costs;
}
