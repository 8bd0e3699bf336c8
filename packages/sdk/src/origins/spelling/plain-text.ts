const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

const DISGUISES = new RegExp(
  [
    /\\+(?:u[\da-f]{4}|[nrt"/])?/,
    /&(?:amp|lt|gt|quot|apos|nbsp|#\d{2,5}|#x[\da-f]{2,4});/,
    // Signs and Chinese only, since a percentage may be followed by any digits.
    /%(?:2[\da-f]|3[a-f]|40|[57][b-e]|e[4-9](?:%[89ab][\da-f]){2})/,
    /[０-９Ａ-Ｚ．]/,
    /[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/,
    /[\u00a0\u2009\u202f](?<=\d.)(?=\d{3}(?!\d))/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

function unescaped(written: string): string {
  const rest = written.replace(/^\\+/, '');
  if (rest.length === 5) return plainText(String.fromCharCode(Number.parseInt(rest.slice(1), 16)));
  return CONTROLS[rest] ?? (rest === '"' || rest === '/' ? rest : `\\${rest}`);
}

function undisguised(written: string): string {
  if (written[0] === '\\') return unescaped(written);
  if (written[0] === '%') return decodeURIComponent(written);
  if (written[0] !== '&') return /[０-ｚ．]/.test(written) ? written.normalize('NFKC') : '';
  const name = written.slice(1, -1).toLowerCase();
  return ENTITIES[name] ?? String.fromCharCode(Number(name.replace('#x', '0x').replace('#', '')));
}

/** Text as a model reads it: with no JSON, HTML or URL escapes, full-width digits or invisible characters. */
export const plainText = (text: string): string => text.replace(DISGUISES, undisguised);

/** Turns indexes into `plainText(text)` back into indexes into the text. They must be given in rising order. */
export function writtenIndexes(text: string): (plainIndex: number) => number {
  const disguises = text.matchAll(DISGUISES);
  let next = disguises.next().value;
  let shift = 0;
  return (plainIndex) => {
    for (; next && next.index - shift < plainIndex; next = disguises.next().value)
      shift += next[0].length - undisguised(next[0]).length;
    return plainIndex + shift;
  };
}
