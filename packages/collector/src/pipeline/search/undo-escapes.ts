const JSON_ESCAPE = /\\+(?:u([0-9a-fA-F]{4})|[nrt])?/g;
const LOOKS_ESCAPED = /(?<!\\)(\\+)([nrtu][\p{L}\p{M}\p{N}.]*)/gu;

export const unescaped = (text: string): string =>
  text.replace(JSON_ESCAPE, (_, code?: string) => (code ? String.fromCharCode(Number.parseInt(code, 16)) : ' '));

/** A backslash escapes in JSON, at any depth of nesting, but not in prose or a path such as C:\reports. */
export function undoEscapes(text: string): string {
  return text.includes('\\') && /^\s*[[{"]|\\u[0-9a-fA-F]{4}/.test(text) ? unescaped(text) : text;
}

/**
 * The same, and then the words that may have lost their first letter by it: in JSON, `\\reports` is a path as well as a
 * nested line break, and prose too may begin with a bracket.
 */
export function everyReading(text: string): string {
  const plain = undoEscapes(text);
  if (plain === text) return text;
  const isJson = /^\s*(?:\{\s*"|\[\s*["[{])/.test(text);
  if (isJson && !text.includes('\\\\')) return plain;
  const words = Array.from(text.matchAll(LOOKS_ESCAPED), ([, slashes = '', word]) =>
    isJson && slashes.length % 2 === 1 ? [] : word,
  );
  return `${plain} ${words.flat().join(' ')}`;
}
