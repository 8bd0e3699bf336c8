import { findDates } from '@navlog/sdk/origins';
import { HASH_LENGTH } from '../../../model/marker.ts';
import type { Hit, Marking } from '../marking.ts';
import { normalForm, possibleForms } from '../normal-form.ts';
import { Letters, UNSPACED } from './letters.ts';
import { isOrdinaryWord, wordsOfName } from './name-words.ts';

/**
 * What is kept of a value that a key gave away, such as `name:k3j7x2m4qa,03x9z`: its marker, and then each of its forms
 * as a length, a probe and, where that is not the marker's, a keyed hash.
 * A form of no length holds the hash that the same digits have under another kind.
 * It is stored, so its layout never changes. One with no forms is explained in `bare-markers.ts`.
 */
export type KnownValue = string;

/** One way in which a known value may stand in a text: whole, or as a word of a name, or as a reading of a date. */
export interface Form {
  kind: string;
  /** In letters and digits. */
  length: number;
  probe: number;
  /** The marker that this form has by itself. */
  own: string;
  /** The marker of the whole value. */
  whole: string;
}

const LENGTH_DIGITS = 2;
const PROBE_DIGITS = 3;
const HEAD = LENGTH_DIGITS + PROBE_DIGITS;
const MAX_LETTERS = 1000;
/** Anything shorter, such as a PIN, is too often something else. */
const MIN_CHARS = 6;
const TWIN = '0'.repeat(HEAD);
/** The same digits are any of these, by the key or the words beside them. */
const DIGIT_KINDS = ['card', 'iban', 'id_number', 'phone'];
const letters = new Letters();

export const markerOfKnown = (value: KnownValue): string => `[${value.split(',', 1)[0]}]`;

export function formsOf(value: KnownValue): Form[] {
  const [kind = ''] = value.split(':', 1);
  const whole = markerOfKnown(value);
  return value
    .split(',')
    .slice(1)
    .filter((form) => !form.startsWith(TWIN))
    .map((form) => ({
      kind,
      length: Number.parseInt(form.slice(0, LENGTH_DIGITS), 36),
      probe: Number.parseInt(form.slice(LENGTH_DIGITS, HEAD), 36),
      own: form.length > HEAD ? `[${kind}:${form.slice(HEAD)}]` : whole,
      whole,
    }));
}

/** The hashes that a number has under the other kinds. */
export const twinsOf = (value: KnownValue): string[] =>
  value.split(',').flatMap((form) => (form.startsWith(TWIN) ? form.slice(HEAD) : []));

export const hashOf = (marker: string): string => marker.slice(-HASH_LENGTH - 1, -1);

/** An account is a phone's twin only under these digits, which a search can work out from the phone. */
const dialledAtHome = (national: string): string[] => [national, `0${national}`];

function twinForms(kind: string, value: string, marking: Marking): string[] {
  if (!DIGIT_KINDS.includes(kind) || /\p{L}/u.test(value)) return [];
  const national = normalForm('phone', value);
  const isNational = dialledAtHome(national).includes(normalForm('card', value));
  const digits = kind === 'phone' && !isNational ? national : value;
  const kinds = DIGIT_KINDS.filter((other) => other !== kind && (other !== 'phone' || isNational));
  return kinds.flatMap((other) => marking.markerOf(other, digits) ?? []).map((marker) => TWIN + hashOf(marker));
}

/** The markers that a phone may have taken from an account with its digits, for a search under any of its spellings. */
export function twinsOfPhone(value: string, marking: Marking): string[] {
  const spellings = [...new Set(possibleForms('phone', value))]
    .filter((form) => form.length >= MIN_CHARS)
    .flatMap(dialledAtHome);
  return DIGIT_KINDS.flatMap((kind) =>
    kind === 'phone' ? [] : spellings.flatMap((digits) => marking.markersUnder(kind, digits)),
  );
}

/** The texts to look for. There are none if the same text elsewhere would often be another thing. */
function spellingsOf(kind: string, value: string): string[] {
  if (kind === 'name') return wordsOfName(value);
  if (kind === 'birth_date') return findDates(value)[0]?.forms ?? [];
  // A quote or a backslash could be a part of the JSON around it, and a bracket of a marker.
  if (/["\\[\]]/.test(value) || isOrdinaryWord(value)) return [];
  if (value.length < (UNSPACED.test(value) ? MIN_CHARS / 2 : MIN_CHARS)) return [];
  // People say their street, and leave out the rest.
  const street = kind === 'address' ? /^(?=[^,，]*\d)[^,，]{8,}(?=[,，])/.exec(value) : null;
  if (street) return [value, street[0]];
  return [kind === 'phone' ? normalForm(kind, value) : value];
}

export function knownValueOf(
  { kind, value, marker }: Omit<Hit, 'echoes' | 'keyed'>,
  marking: Marking,
): KnownValue | null {
  const digits = (number: number, count: number): string => number.toString(36).padStart(count, '0');
  const forms = spellingsOf(kind, value).flatMap((spelling) => {
    const { count } = letters.read(spelling);
    const own = marking.markerOf(kind, spelling);
    if (!own || count < 2 || count > MAX_LETTERS) return [];
    const head = digits(count, LENGTH_DIGITS) + digits(marking.probe(letters.digest(count, count)), PROBE_DIGITS);
    return own === marker ? head : head + hashOf(own);
  });
  return forms.length === 0 ? null : [marker.slice(1, -1), ...forms, ...twinForms(kind, value, marking)].join(',');
}
