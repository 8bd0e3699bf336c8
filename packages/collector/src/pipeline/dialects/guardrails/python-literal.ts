import { parseJson } from '../json.ts';

// A string that was cut short matches too, so that no quote is searched from twice.
const TOKEN = /'([^'\\]*(?:\\.[^'\\]*)*)'?|"([^"\\]*(?:\\.[^"\\]*)*)"?|\b(?:True|False|None)\b/gs;
const CONSTANTS: Record<string, string> = { True: 'true', False: 'false', None: 'null' };

function asJson(token: string, single?: string, double?: string): string {
  const text = (single ?? double)?.replace(/\\x([\da-f]{2})|\\.|"/gs, (found, code?: string) =>
    code ? `\\u00${code}` : found === "\\'" ? "'" : found === '"' ? '\\"' : found.replace('\\U', '\\\\U'),
  );
  return text === undefined ? (CONSTANTS[token] ?? token) : `"${text}"`;
}

/** A dict or a list, as JSON or as Python's `str` writes it. Undefined for anything else. */
export function parsePythonLiteral(value: unknown): unknown {
  if (typeof value !== 'string' || !/^[[{]/.test(value)) return undefined;
  return parseJson(value.replace(TOKEN, asJson));
}
