import { textsOf } from '../../model/record-texts.ts';
import type { TraceRecord } from '../../model/records.ts';
import type { Redactor } from '../../pipeline/redact/redactor.ts';
import { underEachKey } from '../../pipeline/redact/stored-filter.ts';
import { markersOfWhole } from '../../pipeline/search/search-query.ts';
import { undoEscapes } from '../../pipeline/search/undo-escapes.ts';

const normal = (text: string): string => text.normalize('NFKC').toLowerCase();

/** A1 is not in A10, but a Chinese name is in the sentence around it. */
function wholePattern(value: string): string {
  const escaped = value.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+');
  return `${/^[a-z0-9]/.test(value) ? '(?<![a-z0-9])' : ''}${escaped}${/[a-z0-9]$/.test(value) ? '(?![a-z0-9])' : ''}`;
}

const NAME_WORDS = /^(\[name:\w+\]) (?:\[name:\w+\] )*(\[name:\w+\])$/;
const IN_ONE_RECORD = '[^}]{0,120}';

/** The parts of a name may stand under keys of their own, in either order. */
function patternOf(spelling: string): string {
  const [first, last] = NAME_WORDS.exec(spelling)?.slice(1).map(wholePattern) ?? [];
  return first && last ? `${first}${IN_ONE_RECORD}${last}|${last}${IN_ONE_RECORD}${first}` : wholePattern(spelling);
}

/** Tests stored text for a value: as it is, in any letter case, escaped, or as a marker under any key. */
export function valueMatcher(value: string, redactor: Redactor): (text: string) => boolean {
  const forms = [value, undoEscapes(JSON.stringify(value)).slice(1, -1), encodeURIComponent(value.toWellFormed())];
  const spellings = [
    ...forms,
    ...underEachKey(redactor, (each) => each.text(value)),
    ...underEachKey(redactor, (each) => each.identifier(value)),
    ...markersOfWhole(value, redactor),
  ];
  const pattern = new RegExp([...new Set(spellings.map(normal))].map(patternOf).join('|'));
  return (text) => pattern.test(normal(text)) || (text.includes('\\') && pattern.test(normal(undoEscapes(text))));
}

/** Whether any name, key or value of a trace passes `test`. */
export function someText(record: TraceRecord, test: (text: string) => boolean): boolean {
  for (const text of textsOf(record)) if (test(text)) return true;
  return false;
}
