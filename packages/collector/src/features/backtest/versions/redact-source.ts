import { parseDocument, type Scalar, visit } from 'yaml';
import type { Redactor } from '../../../pipeline/redact/redactor.ts';

/**
 * Redacts a policy value by value. Taken as one text, keys such as `name` would read as labels of personal data, and
 * the brackets of a marker as a YAML list.
 */
export function redactSource(source: string, { uncutText }: Redactor): string {
  const document = parseDocument(source, { uniqueKeys: false });
  if (document.errors.length > 0) return uncutText(source);
  const scalars: Scalar[] = [];
  visit(document, { Scalar: (_, node) => void scalars.push(node) });

  const pieces: string[] = [];
  let read = 0;
  for (const { range, source: value = '' } of scalars) {
    if (!range || range[0] < read) continue;
    const written = source.slice(range[0], range[1]);
    const redacted = uncutText(value);
    const isClean = redacted === value && (written === value || uncutText(written) === written);
    // Between values stand punctuation and comments. A block of text takes in the end of its last line.
    pieces.push(uncutText(source.slice(read, range[0])));
    pieces.push(isClean ? written : JSON.stringify(redacted) + (written.endsWith('\n') ? '\n' : ''));
    read = range[1];
  }
  return pieces.join('') + uncutText(source.slice(read));
}
