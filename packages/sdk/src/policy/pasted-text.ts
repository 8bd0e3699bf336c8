import { type Document, parseDocument, visit } from 'yaml';
import { FileError } from './file-error.ts';

const FENCED = /^(\s*)```[\w ]*(\r?\n.*\n)```\s*$/s;
const LAST_SEPARATOR = /(?<=\n)---(?:[ \t]+#.*|[ \t]*)(?:\r?\n[ \t]*(?:#.*)?)*$/;

const KEY = String.raw`(?:^[ -]*|[{,] *)[\p{L}\d_.*-]+`;
const ODD_SPACE = String.raw`[\u00a0\u3000]`;
/** Each character comes before its look-behind, which so runs seldom. */
const LOOKALIKE = new RegExp(
  [
    `：(?<=${KEY} *.)`,
    String.raw`，(?= *\w+:\s)`,
    `${ODD_SPACE}(?<=(?:^[ -]*|${KEY}:).)`,
    `${ODD_SPACE}(?=:)(?<=${KEY}.)`,
  ].join('|'),
  'gmu',
);

function withLineFeeds(text: string, fileName: string): string {
  if (!text.trimEnd().includes('\r') || text.trimEnd().includes('\n')) return text;
  const mended = text.replace(/\r\n?/g, '\n');
  const asWritten = parseDocument(text);
  if (asWritten.errors.length > 0) return mended;
  // To the parser it is one line, so a comment hides all that follows.
  if (JSON.stringify(asWritten.contents) === JSON.stringify(parseDocument(mended).contents)) return mended;
  throw new FileError(fileName, null, [], 'Its lines end in CR alone. Save it with LF or CRLF line ends');
}

/** Takes away what copying adds and YAML refuses: CR line ends, a Markdown fence, a last `---`. Lines keep their numbers. */
export function tidyText(text: string, fileName: string): string {
  return withLineFeeds(text, fileName).replace(FENCED, '$1$2').replace(LAST_SEPARATOR, '');
}

/** What to say of a character that was typed for the ASCII one that it looks like. Undefined for any other. */
export function lookalikeProblem(character: string): string | undefined {
  const meant = character.normalize('NFKC').replace(/[“”]/, '"').replace(/[‘’]/, "'");
  if (meant === character || !/^[ -~]$/.test(meant)) return undefined;
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  if (meant === ' ') return `U+${code} only looks like a space. Type a plain space`;
  return `${character} only looks like ${meant} here. Type the ASCII character`;
}

/** The first look-alike that stands where YAML needs its own punctuation. Comments and quoted text may hold any. */
export function findLookalike(text: string, document: Document): { offset: number; problem: string } | undefined {
  const suspects = new Set(Array.from(text.matchAll(LOOKALIKE), ({ index }) => index));
  let offset: number | undefined;
  visit(document, {
    Scalar(_, { type, range }) {
      if (type !== 'PLAIN' || !range) return undefined;
      for (let at = range[0]; at < range[1] && offset === undefined; at++) if (suspects.has(at)) offset = at;
      return offset === undefined ? undefined : visit.BREAK;
    },
  });
  const problem = offset !== undefined && lookalikeProblem(text.charAt(offset));
  return problem ? { offset: offset ?? 0, problem } : undefined;
}
