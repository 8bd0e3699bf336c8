import { findInField } from './field-values.ts';
import type { Field, Fields } from './fields.ts';
import { eachMatch, endOf, type Finding, KEEP } from './finding.ts';
import { isKeptNumber } from './references.ts';

type Cell = [start: number, end: number];
interface Header {
  delimiter: string;
  columns: (Field | undefined)[];
}

const LINE = /[^\r\n]+/g;
const RULE_LINE = /^[\s|:+-]+$/;
const HEADING = /^[\s"'`*\ufeff]*[\p{L}_#][\p{L}\d _./()（）#-]{0,30}[\s"'`*]*$|^\s*$/u;
const MAX_HEADER_LENGTH = 4000;
const INSERT = /\binsert into [\w."`]{1,100} ?\(([^()]{1,2000})\)\s{0,20}values/gi;
const ROW = /\s{0,20},?\s{0,20}\(((?:'[^']{0,2000}'|[^'()]|\(\)){1,2000})\)/y;

function cellsOf(text: string, from: number, to: number, delimiter: string, quote = '"'): Cell[] {
  const cells: Cell[] = [];
  let isQuoted = false;
  for (let start = from, index = from; index <= to; index++) {
    if (text[index] === quote) isQuoted = !isQuoted;
    if (index < to && (isQuoted || text[index] !== delimiter)) continue;
    let end = index;
    while (start < end && (text[start] === ' ' || text[start] === quote)) start++;
    while (start < end && (text[end - 1] === ' ' || text[end - 1] === quote)) end--;
    cells.push([start, end]);
    start = index + 1;
  }
  return cells;
}

/** The columns that a line names, if it is a table's header and any of them tells something. */
export function headerOf(line: string, fields: Fields): Header | undefined {
  const delimiter = line.length > MAX_HEADER_LENGTH ? undefined : /[|\t,;]/.exec(line)?.[0];
  const headings = delimiter ? line.split(delimiter) : [];
  if (!delimiter || !headings.every((heading) => heading.length < 80 && HEADING.test(heading))) return undefined;
  const infos = headings.map((heading) => fields.info(heading));
  // A column headed only "name" lists people when another column is personal.
  const listsPeople = infos.some(({ isPersonal }) => isPersonal);
  const columns = infos.map(({ field, needsParent }) => (needsParent && !listsPeople ? undefined : field));
  return columns.some(Boolean) ? { delimiter, columns } : undefined;
}

function readRow(text: string, cells: Cell[], columns: Header['columns'], found: Finding[]): void {
  for (const [index, [start, end]] of cells.entries()) {
    const field = columns[index];
    if (isKeptNumber(field?.reading, text.slice(start, end))) found.push({ kind: KEEP, start, end });
    else if (field) findInField(field, text, start, end, found, true);
  }
}

function findInLines(text: string, fields: Fields, found: Finding[]): void {
  let header: Header | undefined;
  eachMatch(LINE, text, (match) => {
    if (RULE_LINE.test(match[0])) return;
    const cells = header ? cellsOf(text, match.index, endOf(match), header.delimiter) : [];
    if (header && cells.length === header.columns.length) return readRow(text, cells, header.columns, found);
    const pair = match[0].includes('|')
      ? cellsOf(text, match.index, endOf(match), '|').filter(([start, end]) => end > start)
      : [];
    const isUnderlined = /^\r?\n[ |:+]*--/.test(text.slice(endOf(match), endOf(match) + 12));
    // A Markdown row of two cells with no rule under it is a label and its value.
    if (pair[0] && pair.length === 2 && !isUnderlined) {
      header = undefined;
      readRow(text, pair, [undefined, fields.info(text.slice(...pair[0])).field], found);
    } else header = headerOf(match[0], fields);
  });
}

/** Reads cells by their column's name, in CSV, TSV, Markdown and SQL inserts. */
export function findInTables(text: string, fields: Fields, found: Finding[]): void {
  if (text.includes('\n') || text[0] === '|') findInLines(text, fields, found);
  if (!text.includes('(')) return;
  eachMatch(INSERT, text, (match) => {
    const columns = headerOf(`${match[1]},`, fields)?.columns ?? [];
    ROW.lastIndex = endOf(match);
    for (let row = ROW.exec(text); row; row = ROW.exec(text)) {
      const end = endOf(row) - 1;
      readRow(text, cellsOf(text, end - (row[1]?.length ?? 0), end, ',', "'"), columns, found);
    }
  });
}
