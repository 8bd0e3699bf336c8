import { CREDENTIAL_KINDS, MARKER_PATTERN, PERSONAL_KINDS } from '../../model/marker.ts';
import type { Redactor } from '../redact/redactor.ts';
import { underEachKey } from '../redact/stored-filter.ts';
import { unescaped } from './undo-escapes.ts';
import { markerTerms, queryTerms } from './words.ts';

/** A turn matches when it has every term of at least one alternative. */
export type TermQuery = string[][];

/** Each run of words is tried as a sensitive value only in a search of up to this many, since the runs grow by the square. */
const MAX_TRIED_WORDS = 8;

/** Kinds whose values hold a digit or an @, or are typed alone. */
const NOT_PLAIN_WORDS = new Set(
  [...PERSONAL_KINDS, ...CREDENTIAL_KINDS].filter((kind) => kind !== 'name' && kind !== 'address'),
);

/** The terms of some words as typed, with their escapes undone, and once redacted. */
function spellingsOf(text: string, redactor: Redactor): TermQuery {
  const forms = new Set([text, unescaped(text), ...underEachKey(redactor, (each) => each.uncutText(text))]);
  return [...forms].map(queryTerms);
}

/** The markers that all of a text may have become. One that stands for only a part of it would drop the other words. */
export function markersOfWhole(text: string, redactor: Redactor): string[] {
  const parts = underEachKey(redactor, (each) => each.uncutText(text))
    .filter((redacted) => queryTerms(redacted).length > 1)
    .flatMap((redacted) => redacted.match(MARKER_PATTERN) ?? []);
  return redactor.markersFor(text).filter((marker) => !parts.includes(marker));
}

/** The ways to read a search as one value that only its key gave away, such as a name, and the words around that. */
export function valuesIn(text: string, redactor: Redactor): { markers: string[]; rest: string }[] {
  const words = text.trim().split(/\s+/);
  const readings = [{ markers: markersOfWhole(text, redactor), rest: '' }];
  if (words.length > MAX_TRIED_WORDS) return readings;
  for (let length = 1; length < words.length; length++) {
    for (let start = 0; start + length <= words.length; start++) {
      const value = words.slice(start, start + length).join(' ');
      const markers = markersOfWhole(value, redactor).filter(
        (marker) => /[\p{Nd}@]/u.test(value) || !NOT_PLAIN_WORDS.has(marker.slice(1, marker.indexOf(':'))),
      );
      readings.push({ markers, rest: words.toSpliced(start, length).join(' ') });
    }
  }
  return readings;
}

/** What a search looks for. Every word of it counts in each alternative, as itself or as part of a marker. */
export function searchQuery(text: string, redactor: Redactor): TermQuery {
  const alternatives = [
    ...spellingsOf(text, redactor),
    ...underEachKey(redactor, (each) => each.identifier(text)).map(queryTerms),
    ...valuesIn(text, redactor).flatMap(({ markers, rest }) =>
      spellingsOf(rest, redactor).flatMap((others) =>
        markers.map((marker) => [...new Set([...markerTerms(marker), ...others])]),
      ),
    ),
  ];
  const distinct = new Map(alternatives.map((terms) => [terms.join(' '), terms]));
  return [...distinct.values()].filter((terms) => terms.length > 0);
}
