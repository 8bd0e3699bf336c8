const JSON_ESCAPE = /\\+(?:u([0-9a-fA-F]{4})|[nrt])?/g;

/** A backslash escapes in JSON, at any depth of nesting, but not in prose or a path such as C:\reports. */
export function undoEscapes(text: string): string {
  if (!text.includes('\\') || !/^\s*[[{"]|\\u[0-9a-fA-F]{4}/.test(text)) return text;
  return text.replace(JSON_ESCAPE, (_, code?: string) => (code ? String.fromCharCode(Number.parseInt(code, 16)) : ' '));
}
