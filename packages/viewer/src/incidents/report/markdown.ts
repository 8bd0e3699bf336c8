// Ways to put untrusted text into Markdown. Code is the only place where no renderer links, embeds or notifies.

/** Control characters other than tab and line feed, and those that reorder the text around them. */
const UNSEEN = /[^\P{Cc}\t\n]|[\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
/** Addresses, mentions, references, formulas, emoji names and markers, which escaping does not calm everywhere. */
const LIVELY = /\/\/|[@$#`]|\.[a-z]|[^.]\.\d+\.\d|:[\w+-]|www\./i;

export function visible(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(UNSEEN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(shortest, longest + 1));
}

/** On one line. */
export function code(text: string): string {
  const line = visible(text).replace(/\s+/g, ' ').trim();
  if (!line) return '';
  const fence = fenceFor(line, 1);
  return line.includes('`') ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** With its line breaks. It must start at the margin. */
export function codeBlock(text: string): string {
  const body = visible(text);
  const fence = fenceFor(body, 3);
  return `${fence}text\n${body}\n${fence}`;
}

/** Whether a run of ASCII, found at `start` in `line`, is safe only as code. */
export function isLively(word: string, start: number, line: string): boolean {
  const isClock = /^\(?\d{1,2}(?::\d\d)+[).,;]*$/.test(word);
  // A domain may go on in another script.
  const endsInsideName = word.endsWith('.') && /\S/.test(line.charAt(start + word.length));
  return endsInsideName || (LIVELY.test(word) && !isClock);
}

function calm(word: string, start: number, line: string): string {
  if (isLively(word, start, line)) return code(word);
  // An underscore between letters is never emphasis.
  return word.replace(/[\\*[\]<>&~|{}]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&');
}

/** A sentence that reads as prose, on one line. */
export function inline(text: string): string {
  return visible(text)
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[!-~]+/g, calm)
    .replace(/^(\d*)([-+=:.)])/, '$1\\$2');
}

/** The address of the replay, or of a step in it. */
export type UrlOf = (at: { turn?: string; step?: string }) => string;

/** `label` is the report's own text, and `url` the viewer's own address. */
export function link(label: string, url: string): string {
  return `[${label}](<${url.replace(/[<>\\\s]/g, encodeURIComponent)}>)`;
}

/** The beginning of a text, never cut through a character or a marker. */
export function excerpt(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : `${text.slice(0, maxChars).replace(/\[[\w:]{0,43}$|[\ud800-\udbff]$/, '')}…`;
}
