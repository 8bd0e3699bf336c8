import { eachMatch, endOf, matchAt } from './finding.ts';

/** A stretch of base64 that decodes to text. */
export interface Encoded {
  start: number;
  end: number;
  text: string;
}

/** An eleven-digit phone number takes this many characters. */
const MIN_LENGTH = 15;
const RUN = new RegExp(`(?<![\\w+/-])[\\w+/-]{${MIN_LENGTH}}[\\w+/-]*={0,2}`, 'g');
/** Mail, PEM and `base64` itself break lines at 60 to 76 characters. */
const WRAPPED_LINE = /^(?:[\w+/-]{4}){15,19}$/;
const NEXT_LINE = /\r?\n[ \t]{0,40}[\w+/-]{2,76}={0,2}(?=[\r\n"']|$)/y;
/** What may stand before base64 with no gap: the folders of a URL, or a prefix such as `state_`. */
const PART = new RegExp(`(?:[a-z]{1,12}[_-])?([\\w+-]{${MIN_LENGTH}}[\\w+-]*={0,2})`, 'g');
const HEAD_LENGTH = 8;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they tell bytes from text
const NOT_TEXT = /[\0-\x08\x0e-\x1f\x7f\ufffd](?!$)/;
const SEXTETS = new Uint8Array(128);
for (const [value, char] of [...'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'].entries())
  SEXTETS[char.charCodeAt(0)] = value;
[SEXTETS[0x2d], SEXTETS[0x5f]] = [62, 63];

/** Whether the first bytes could be UTF-8 text. Nearly every id, hash and long word fails here, before any is decoded. */
function beginsAsText(base64: string): boolean {
  let owed = 0;
  for (let index = 0, bits = 0; index < HEAD_LENGTH; index++) {
    bits = (bits << 6) | (SEXTETS[base64.charCodeAt(index)] ?? 0);
    if (index % 4 === 0) continue;
    const byte = (bits >> (6 - 2 * (index % 4))) & 0xff;
    if (byte < 9 || owed > 0 !== (byte >> 6 === 2)) return false;
    owed = owed > 0 ? owed - 1 : Math.max(0, Math.clz32(~byte << 24) - 1);
  }
  return true;
}

/** The text that base64 of either alphabet spells, padded or not. Its last character may have been cut. */
export function decodeBase64(base64: string): string | undefined {
  if (!beginsAsText(base64)) return undefined;
  const text = Buffer.from(base64, 'base64').toString();
  return NOT_TEXT.test(text) ? undefined : text;
}

function wrappedEnd(text: string, run: RegExpExecArray): number {
  let end = endOf(run);
  for (let line = run[0]; WRAPPED_LINE.test(line.trimStart()); end += line.length) line = matchAt(NEXT_LINE, text, end);
  return end;
}

/** Finds the base64 that spells text. Each character is decoded at most three times. */
export function findEncoded(text: string): Encoded[] {
  const found: Encoded[] = [];
  const add = (start: number, end: number): boolean => {
    const decoded = decodeBase64(text.slice(start, end));
    if (decoded !== undefined) found.push({ start, end, text: decoded });
    return decoded !== undefined;
  };
  let wrappedUntil = 0;
  eachMatch(RUN, text, (run) => {
    if (run.index >= wrappedUntil) {
      wrappedUntil = wrappedEnd(text, run);
      if (wrappedUntil > endOf(run) && add(run.index, wrappedUntil)) {
        RUN.lastIndex = wrappedUntil;
        return;
      }
    }
    if (add(run.index, endOf(run))) return;
    eachMatch(PART, run[0], (part) => {
      const [end, length = 0] = [run.index + endOf(part), part[1]?.length];
      if (length < run[0].length) add(end - length, end);
    });
  });
  return found;
}
