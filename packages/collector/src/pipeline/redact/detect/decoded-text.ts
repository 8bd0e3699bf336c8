import { MARKER_PATTERN } from '../../../model/marker.ts';
import { eachMatch, endOf, FILLER, matchAt } from './finding.ts';

const MAX_PASSES = 6;
const NOTE = new RegExp(
  `${MARKER_PATTERN.source}|\\[withheld\\]|\\[(?:media [\\w./+-]{1,80},|cut:) \\d{1,12} bytes\\]`,
  'g',
);
const LOOK_ALIKE = /[０-９Ａ-Ｚａ-ｚ＠．－＋＿\u2010-\u2013\u2212\u00a0\u2007\u2009\u202f\u3000]/g;
const BYTE = '%(?:25){0,6}';
const PERCENT_SIGN = /%(?:25)*(?=[\da-f]{2})/iy;
const ESCAPE = new RegExp(
  [
    // A whole run of backslashes is taken at once, which reads any depth of JSON escaping in one pass.
    /\\+(?:u[\da-f]{4}|x[2-7][\da-f]|["'/nrt])?/.source,
    `(?:${BYTE}[cd]|(?:${BYTE}e|${BYTE}f[0-4]${BYTE}[89ab])[\\da-f]${BYTE}[89ab])[\\da-f]${BYTE}[89ab][\\da-f]|${BYTE}[0-7][\\da-f]`,
    /&(?:#\d{2,5}|#x[\da-f]{2,4}|amp|quot|lt|gt|nbsp);|[\u200b\u200c\u2060\ufeff\u00ad]/.source,
  ].join('|'),
  'gi',
);
const NEEDS_DECODING = new RegExp(`[\\\\%&[\\u200b\\u200c\\u2060\\ufeff\\u00ad${LOOK_ALIKE.source.slice(1)}`);
const NAMED: Record<string, string> = { n: '\n', r: '\r', t: '\t', amp: '&', quot: '"', lt: '<', gt: '>', nbsp: ' ' };

function decodeEscape(sequence: string): string {
  if (sequence[0] === '%') {
    const char = Buffer.from(sequence.replace(/%(?:25)*(?=[\da-f]{2})/gi, ''), 'hex').toString();
    // An emoji takes two places, and no detector reads one.
    return char.length > 1 ? '\ufffd' : char;
  }
  if (sequence[0] === '&') {
    return (
      NAMED[sequence.slice(1, -1).toLowerCase()] ??
      String.fromCharCode(Number(sequence.slice(2, -1).replace(/x/i, '0x')))
    );
  }
  if (sequence[0] !== '\\') return '';
  const body = sequence.slice(sequence.lastIndexOf('\\') + 1);
  if (body.length > 1) return String.fromCharCode(Number.parseInt(body.slice(1), 16));
  return NAMED[body] ?? (/["'/]/.test(body) ? body : sequence);
}

const fold = (char: string): string =>
  /[\u2010-\u2212]/.test(char) && char !== '\u202f' ? '-' : char.normalize('NFKC');

/** Text as a reader would see it, with escapes undone and look-alike characters folded, and the way back to its source. */
export class DecodedText {
  readonly source: string;
  text: string;
  /** For each decoded character, and for the end, its place in the source. Absent while the two line up. */
  #offsets: Uint32Array | undefined;
  #depths: Uint8Array | undefined;

  constructor(source: string) {
    this.source = source;
    this.text = source;
    if (!NEEDS_DECODING.test(source)) return;
    for (let pass = 0; pass < MAX_PASSES && this.#decodeOnce(); pass++);
    this.text = this.text.replace(LOOK_ALIKE, fold).replace(NOTE, (note) => FILLER.repeat(note.length));
  }

  sourceIndex(index: number): number {
    return this.#offsets?.[index] ?? index;
  }

  /** How many source characters spell this one. A deeper escape is wider. */
  width(index: number): number {
    return this.sourceIndex(index + 1) - this.sourceIndex(index);
  }

  /** How many times this character was percent-encoded. */
  percentDepth(index: number): number {
    return this.#depths?.[index] ?? 0;
  }

  #decodeOnce(): boolean {
    const { text } = this;
    const parts: string[] = [];
    let map: { offsets: Uint32Array; depths: Uint8Array } | undefined;
    let read = 0;
    let written = 0;
    const carry = (end: number, addedDepth = 0): void => {
      map ??= { offsets: new Uint32Array(text.length + 1), depths: new Uint8Array(text.length + 1) };
      for (; read < end; read++, written++) {
        map.offsets[written] = this.sourceIndex(read);
        map.depths[written] = this.percentDepth(read) + addedDepth;
      }
    };
    eachMatch(ESCAPE, text, (match) => {
      const char = decodeEscape(match[0]);
      if (char.length > 1 || char === match[0]) return;
      parts.push(text.slice(read, match.index), char);
      carry(match.index);
      carry(match.index + char.length, Math.ceil(matchAt(PERCENT_SIGN, match[0], 0).length / 2));
      read = endOf(match);
    });
    if (!map) return false;
    parts.push(text.slice(read));
    carry(text.length + 1);
    this.text = parts.join('');
    [this.#offsets, this.#depths] = [map.offsets, map.depths];
    return true;
  }
}
