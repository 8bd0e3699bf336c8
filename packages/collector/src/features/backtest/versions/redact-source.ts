import { type Document, isScalar, parseDocument, type Scalar, visit } from 'yaml';
import type { Redactor } from '../../../pipeline/redact/redactor.ts';
import { redactCondition } from './redact-condition.ts';

function scalarsOf(document: Document): Scalar[] {
  const scalars: Scalar[] = [];
  visit(document, { Scalar: (_, node) => void scalars.push(node) });
  return scalars;
}

/** A limit's `max` may look like a phone number, and a marker in its place would leave no policy. */
function maximaOf(document: Document): Set<unknown> {
  const maxima = new Set<unknown>();
  visit(document, {
    Pair(_, { key, value }) {
      if (isScalar(key) && key.value === 'max' && isScalar(value) && typeof value.value === 'number') maxima.add(value);
    },
  });
  return maxima;
}

/**
 * Redacts a policy value by value. Taken as one text, keys such as `name` would read as labels of personal data, and
 * the brackets of a marker as a YAML list.
 */
export function redactSource(source: string, redactor: Redactor): string {
  const { uncutText } = redactor;
  const document = parseDocument(source, { uniqueKeys: false });
  if (document.errors.length > 0) return uncutText(source);

  const pieces: string[] = [];
  let read = 0;
  const maxima = maximaOf(document);
  for (const scalar of scalarsOf(document)) {
    const { range, source: value = '' } = scalar;
    if (!range || range[0] < read) continue;
    const written = source.slice(range[0], range[1]);
    const redacted = maxima.has(scalar) ? value : redactCondition(value, redactor);
    const isClean = redacted === value && (written === value || uncutText(written) === written);
    // Between values stand punctuation and comments. A block of text takes in the end of its last line.
    pieces.push(uncutText(source.slice(read, range[0])));
    pieces.push(isClean ? written : JSON.stringify(redacted) + (written.endsWith('\n') ? '\n' : ''));
    read = range[1];
  }
  return pieces.join('') + uncutText(source.slice(read));
}

/** Gives a stored text back the real values that `original` has in common with it, so that they are not taken for edits. */
export function restoreValues(original: string, redactor: Redactor): (stored: string) => string {
  const values = scalarsOf(parseDocument(original)).map(({ source = '' }) => source);
  const real = new Map(values.map((value) => [redactCondition(value, redactor), value]));
  return (stored) => {
    const pieces: string[] = [];
    let read = 0;
    for (const { range, source = '' } of scalarsOf(parseDocument(stored))) {
      const value = real.get(source);
      if (!range || value === undefined || value === source) continue;
      pieces.push(stored.slice(read, range[0]), JSON.stringify(value));
      read = range[1];
    }
    return pieces.join('') + stored.slice(read);
  };
}
