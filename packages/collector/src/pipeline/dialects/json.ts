// Node 22 has these, and TypeScript's ES2024 library does not.
const sourceAware = JSON as JSON & { rawJSON(text: string): object };

const LONG_NUMBER = /[:,[]\s*-?\d{16}/;

function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  const rounded = typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return rounded && context?.source ? sourceAware.rawJSON(context.source) : value;
}

/** Text is parsed, and a value that arrived structured is passed on. Undefined when the text is not JSON. */
export function parseJson(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  // Most plain text is told by its first character, which spares the cost of an exception.
  if (!/^\s*[[{"]/.test(value)) return undefined;
  try {
    return LONG_NUMBER.test(value) ? JSON.parse(value, keepDigits) : JSON.parse(value);
  } catch {
    return undefined;
  }
}

/** Text as it is, and anything else as JSON in which long integers keep their digits. */
export function jsonText(value: unknown): string | null {
  if (typeof value === 'string') return value;
  if (value === undefined || value === null) return null;
  try {
    return JSON.stringify(value);
  } catch {
    return '[nested too deeply to show]';
  }
}

/** A string that was JSON-encoded loses its quotes. Other values stay as they were written. */
export function unquoted(value: unknown): string | null {
  const inner = typeof value === 'string' && value.startsWith('"') ? parseJson(value) : undefined;
  return typeof inner === 'string' ? inner : jsonText(value);
}

/** Whether two payloads hold the same JSON, however each is spaced and escaped. */
export function sameJson(a: string, b: string): boolean {
  return a === b || normalJson(a) === normalJson(b);
}

export function normalJson(text: string): string {
  return jsonText(parseJson(text)) ?? text;
}

/** What can be read of JSON that was cut short: an open string is closed, and a broken last member is dropped. */
export function parseCutJson(text: string): unknown {
  const closers: string[] = [];
  let inString = false;
  let wholeUpTo = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (inString) {
      if (char === '\\') at++;
      else if (char === '"') inString = false;
    } else if (char === '"') inString = true;
    else if (char === ',') wholeUpTo = at;
    else if (char === '{' || char === '[') {
      closers.push(char === '{' ? '}' : ']');
      wholeUpTo = at + 1;
    } else if (char === '}' || char === ']') {
      closers.pop();
      wholeUpTo = at + 1;
    }
  }
  const ending = closers.reverse().join('');
  // The note that marks the cut may bring a line break, and the cut may have split an escape.
  const mended = text.replace(/\\(.|$)(?:(?<=u)[\da-fA-F]{4})?|\n/gs, (found) =>
    /^\\(["\\/bfnrt]|u.{4})$/.test(found) ? found : ' ',
  );
  return (inString ? parseJson(`${mended}"${ending}`) : undefined) ?? parseJson(text.slice(0, wholeUpTo) + ending);
}
