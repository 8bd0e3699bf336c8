import { parseCutJson, parseJson } from './json.ts';

// A string, the opening of a call or a bracket, a keyword argument, or any other word or sign.
const TOKEN = /"(?:[^"\\]+|\\.)*"?|'(?:[^'\\]+|\\.)*'?|\w*\((?:(?=\w+=)()|)|\w+=|[\w.+-]+|\S/gs;
const CONSTANTS = new Map([
  ['True', 'true'],
  ['False', 'false'],
  ['None', 'null'],
]);

const asJsonString = (quoted: string): string =>
  quoted.replace(/\\x([\da-f]{2})|\\U[\da-f]{8}|\\.|(?<!^)"(?!$)|^'|'$/gs, (found, hex) => {
    if (hex) return `\\u00${hex}`;
    if (found === "'") return '"';
    if (found === '"') return '\\"';
    return found === "\\'" ? "'" : found.length > 2 ? '\ufffd' : found;
  });

/**
 * The value with which a text begins, written as JSON or as Python prints it. `Name(a=1)` is an object and a tuple is a
 * list. What follows the value is ignored, and a value that was cut short gives what is left of it.
 */
export function readLiteral(text: string): unknown {
  const json: string[] = [];
  const closers: string[] = [];
  const open = (opener: string, closer: string): void => {
    json.push(opener);
    closers.push(closer);
  };
  for (const [token, hasKeywords] of text.matchAll(TOKEN)) {
    if (/^["']/.test(token)) json.push(asJsonString(token));
    else if (token === '{' || hasKeywords !== undefined) open('{', '}');
    else if (token === '[' || token.endsWith('(')) open('[', ']');
    else if (/^[)\]}]/.test(token)) {
      if (json.at(-1) === ',') json.pop();
      json.push(closers.pop() ?? '');
    } else json.push(token.endsWith('=') ? `"${token.slice(0, -1)}":` : (CONSTANTS.get(token) ?? token));
    if (closers.length === 0) return parseJson(json.join(''));
  }
  return parseCutJson(json.join(''));
}

/** A dict or a list, as JSON or as Python prints it. Undefined for anything else. */
export const parseLiteral = (value: unknown): unknown =>
  typeof value === 'string' && /^[[{]/.test(value) ? (parseJson(value) ?? readLiteral(value)) : undefined;
