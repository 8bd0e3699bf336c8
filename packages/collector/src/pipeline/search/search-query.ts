import type { Redactor } from '../redact/redactor.ts';
import { underEachKey } from '../redact/stored-filter.ts';
import { markerTerms, queryTerms } from './words.ts';

/** A turn matches when it has every term of at least one alternative. */
export type TermQuery = string[][];

/** What a search looks for: its words as typed, its words once redacted, or the marker of the whole of it. */
export function searchQuery(text: string, redactor: Redactor): TermQuery {
  const alternatives = [
    queryTerms(text),
    ...underEachKey(redactor, (each) => each.text(text)).map(queryTerms),
    ...redactor.markersFor(text).map(markerTerms),
    ...underEachKey(redactor, (each) => each.identifier(text)).map(queryTerms),
  ];
  const distinct = new Map(alternatives.map((terms) => [terms.join(' '), terms]));
  return [...distinct.values()].filter((terms) => terms.length > 0);
}
