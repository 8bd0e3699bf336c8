import { findDates } from '@navlog/sdk/origins';
import { before, FILLER } from '../detect/finding.ts';
import type { Marking } from '../marking.ts';
import { possibleForms } from '../normal-form.ts';
import { eachCandidate } from './bare-markers.ts';
import type { Form } from './known-value.ts';
import { Letters, PROBED_LETTERS } from './letters.ts';
import { readsAsName } from './name-words.ts';

export interface Match {
  start: number;
  end: number;
  marker: string;
  /** Counts only beside another word of a name. */
  isWeak?: boolean;
}

/** A country code and a trunk zero, which a phone number's normal form lacks. */
const MAX_PREFIX_DIGITS = 5;
/** How much punctuation a password may have at either end. */
const MAX_EDGE_CHARS = 4;
const CROSSES_VALUES = new RegExp(`["\\\\[\\]${FILLER}]|^[\\d\\s.,-]*,[\\d\\s.,-]*$`);
const letters = new Letters();

/** Finds known values in decoded text. A probe says where to look, and only the keyed hash says that one is there. */
export class KnownFinder {
  readonly #markings: readonly Marking[];
  readonly #byProbe: Map<number, Form[]>;
  readonly #probedLengths: number[];
  readonly #bareByKind: Map<string, string[]>;
  readonly #hasDates: boolean;

  /** `bare` are markers that have no forms. */
  constructor(forms: Form[], bare: string[], markings: readonly Marking[]) {
    const inWords = forms.filter(({ kind }) => kind !== 'birth_date');
    this.#markings = markings;
    this.#byProbe = Map.groupBy(forms, ({ probe }) => probe);
    this.#probedLengths = [...new Set(inWords.map(({ length }) => Math.min(length, PROBED_LETTERS)))];
    this.#bareByKind = Map.groupBy(bare, (marker) => marker.slice(1, marker.indexOf(':')));
    this.#hasDates = inWords.length < forms.length;
  }

  /** Matches may overlap. */
  find(text: string): Match[] {
    const found: Match[] = [];
    for (const marking of this.#markings) {
      if (this.#probedLengths.length > 0) this.#findInWords(text, marking, found);
      if (this.#hasDates) this.#findDates(text, marking, found);
      this.#findBare(text, marking, found);
    }
    return found;
  }

  #findInWords(text: string, marking: Marking, found: Match[]): void {
    const { count, breaks } = letters.read(text);
    for (let end = 2; end <= count; end++) {
      if (breaks[end] === 0) continue;
      for (const probed of this.#probedLengths) {
        if (probed > end || (probed < PROBED_LETTERS - 2 && breaks[end - probed] === 0)) continue;
        const forms = this.#byProbe.get(marking.probe(letters.digest(end, probed)));
        if (!forms) continue;
        for (const form of forms) {
          const fits = form.length <= end && Math.min(form.length, PROBED_LETTERS) === probed;
          const match = fits && form.kind !== 'birth_date' && confirm(text, end, form, marking);
          if (match) found.push(match);
        }
      }
    }
  }

  #findBare(text: string, marking: Marking, found: Match[]): void {
    for (const [kind, markers] of this.#bareByKind) {
      eachCandidate(text, kind, (start, end) => {
        const marker = marking.markerOf(kind, text.slice(start, end));
        if (!marker || !markers.includes(marker) || isInId(text, start, end)) return;
        const reading = kind === 'name' ? readsAsName(text, start, end) : 'yes';
        if (reading !== 'no') found.push({ start, end, marker, isWeak: reading !== 'yes' });
      });
    }
  }

  #findDates(text: string, marking: Marking, found: Match[]): void {
    for (const { start, end, forms: days } of findDates(text)) {
      for (const day of days) {
        const { count } = letters.read(day);
        for (const { kind, own, whole } of this.#byProbe.get(marking.probe(letters.digest(count, count))) ?? [])
          if (kind === 'birth_date' && marking.markerOf(kind, day) === own && !isInId(text, start, end))
            found.push({ start, end, marker: whole });
      }
    }
  }
}

/** Part of an id or of a decimal number. */
const isInId = (text: string, start: number, end: number): boolean =>
  /^\d/.test(text.slice(start, end)) &&
  (/(?:_|\d\.)$/.test(before(text, start, 2)) || /^(?:_|\.\d)/.test(text.slice(end, end + 2)));

/** Whether the letters before the one at `endLetter` are this form. */
function confirm(text: string, endLetter: number, { kind, length, own }: Form, marking: Marking): Match | undefined {
  const { starts, ends, breaks } = letters;
  let first = endLetter - length;
  if (kind === 'phone') while (breaks[first] === 0 && endLetter - first < length + MAX_PREFIX_DIGITS) first--;
  const [start, end] = [starts[first] as number, ends[endLetter - 1] as number];
  const value = text.slice(start, end);
  if (breaks[first] === 0 || CROSSES_VALUES.test(value) || isInId(text, start, end)) return undefined;
  if (kind === 'name') {
    const reading = readsAsName(text, start, end);
    if (reading === 'no' || marking.markerOf(kind, value) !== own) return undefined;
    return { start, end, marker: own, isWeak: reading !== 'yes' };
  }
  if (kind === 'phone') {
    if (!possibleForms(kind, value).some((form) => marking.markerOf(kind, form) === own)) return undefined;
    const opening = before(text, start, 1);
    return { start: opening === '+' || (opening === '(' && value.includes(')')) ? start - 1 : start, end, marker: own };
  }
  // A secret is hashed as it is written, with any punctuation at its ends.
  const edge = (chars: string[]): number => `${chars.join('')}a`.search(/[^!#-/:-@^-`{-~]/);
  const leading = edge([...before(text, start, MAX_EDGE_CHARS)].reverse());
  const trailing = edge([...text.slice(end, end + MAX_EDGE_CHARS)]);
  for (let from = start; from >= start - leading; from--)
    for (let to = end; to <= end + trailing; to++)
      if (marking.markerOf(kind, text.slice(from, to)) === own) return { start: from, end: to, marker: own };
  return undefined;
}
