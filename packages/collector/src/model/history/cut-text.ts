// Where texts are cut. A change here costs space until old and new cuts have parted ways, and loses nothing.

const LIST_OPENING = String.raw`^\s*\[+|"(?:messages|input|contents)":\s*\[+`;
/** A bare quote after the brace shows that the place is not inside a JSON string. */
const BEFORE_OBJECT = new RegExp(String.raw`(?:\},|${LIST_OPENING})\s*(?=\{\s*")`, 'g');
const OPENING = new RegExp(LIST_OPENING);

const MIN_PIECE_CHARS = 256;
const MAX_PIECE_CHARS = 8192;
/** A piece ends about once in 2 to this power characters. */
const PIECE_BITS = 10;

/** Cuts JSON before each object in a list, which in a history is each message. Other text stays whole. */
export function cutAtMessages(text: string): string[] {
  const messages: string[] = [];
  let start = 0;
  BEFORE_OBJECT.lastIndex = 0;
  while (BEFORE_OBJECT.test(text)) {
    messages.push(text.slice(start, BEFORE_OBJECT.lastIndex));
    start = BEFORE_OBJECT.lastIndex;
  }
  messages.push(text.slice(start));
  return messages;
}

/** The start of a history, up to its first message. Undefined if the text does not reach so far. */
export function openingOf(text: string): string | undefined {
  const match = OPENING.exec(text);
  return match ? text.slice(0, match.index + match[0].length) : undefined;
}

/** Where the message that holds `index` ends, or 0 if no other follows it. */
export function endOfMessage(text: string, index: number): number {
  const nextRole = text.indexOf('role"', index);
  return Math.max(0, text.lastIndexOf('{', nextRole));
}

/** Cuts where the last 32 characters say so, so a prompt that grows, or changes in one place, keeps its other pieces. */
export function cutByContent(text: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  let hash = 0;
  for (let end = 1; end < text.length; end++) {
    hash = ((hash << 1) + Math.imul(text.charCodeAt(end - 1), 0x9e3779b1)) | 0;
    if (end - start < (hash >>> (32 - PIECE_BITS) === 0 ? MIN_PIECE_CHARS : MAX_PIECE_CHARS)) continue;
    pieces.push(text.slice(start, end));
    start = end;
  }
  pieces.push(text.slice(start));
  return pieces;
}
