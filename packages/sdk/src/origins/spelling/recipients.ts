const ADDRESS = /[^\s<>,;，；、"()@]+@[^\s<>,;，；、"()]+|\[email:[a-z\d]+\]/;
const RECIPIENT = new RegExp(
  `\\s*(?!\\s)(?:(?:"[^"]*"\\s*|[^<>,;，；、"@]*)<(${ADDRESS.source})>|(${ADDRESS.source}))\\s*(?:[,;，；、]|$)`,
  'gy',
);
const MAX_CHARS = 10_000;

/** The addresses in a value that is written as a mail's To field, with names or several in a row. Else the value alone. */
export function recipientsOf(value: unknown): unknown[] {
  if (typeof value !== 'string' || value.length > MAX_CHARS || !/@|\[email:/.test(value)) return [value];
  const found = [...value.matchAll(RECIPIENT)];
  const last = found.at(-1);
  const isWhole = last !== undefined && value.slice(last.index + last[0].length).trim() === '';
  return isWhole ? found.map(([, named, bare]) => named ?? bare) : [value];
}
