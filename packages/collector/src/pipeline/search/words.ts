import { detach } from '../../model/detach.ts';
import { MARKER_PATTERN } from '../../model/marker.ts';
import { TermWriter } from './term-writer.ts';
import { everyReading } from './undo-escapes.ts';

const SHORT_CHARS = 2 ** 20;

/** Normalising would make letters of a trade mark sign. */
const fold = (text: string): string => text.replaceAll('™', ' ').normalize('NFKC').toLowerCase();

const termsOf = (texts: string[], isQuery: boolean): string =>
  new TermWriter(fold(texts.join(' ')), isQuery).writeAll();

/** A marker is one term, its hash, so that a value is found whatever kind it was taken for. */
export function markerTerms(text: string): string[] {
  return [...new Set(text.match(MARKER_PATTERN))].map((marker) => `¤${marker.slice(marker.indexOf(':') + 1, -1)}`);
}

/** Terms with spaces between them. In a short text repeats are left in, since the index drops those faster. */
export function documentTerms(texts: string[]): string {
  if (texts.reduce((sum, text) => sum + text.length, 0) < SHORT_CHARS) return termsOf(texts.map(everyReading), false);
  const terms = new Set<string>();
  for (const text of texts)
    for (const term of termsOf([everyReading(text)], false).split(' ')) if (!terms.has(term)) terms.add(detach(term));
  return [...terms].join(' ');
}

export function queryTerms(query: string): string[] {
  const words = termsOf([query.replace(MARKER_PATTERN, ' ')], true).split(' ');
  return [...new Set([...markerTerms(query), ...words])].filter((term) => term !== '');
}
