import { type Leaf, leavesOf } from '@navlog/sdk/origins';
import { parseCutJson } from '../dialects/json.ts';
import { readLiteral } from '../dialects/read-literal.ts';

const STRUCTURE = /^\s*(?:\{\s*["}]|\[\s*[-\d"[\]{])/;
const PYTHON_DICT = /^\s*\{\s*'/;
/** How often JSON may be wrapped in a string. */
const MAX_WRAPPINGS = 3;

function exactly(_key: string, value: unknown, context?: { source?: string }): unknown {
  const isRounded = typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? '');
  return isRounded ? BigInt(context?.source as string) : value;
}

function parsed(text: string): unknown {
  try {
    return /\d{16}/.test(text) ? JSON.parse(text, exactly) : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Recorded arguments as a policy saw them, with a bigint for a long whole number. Text that is no JSON is one value. */
export function readArguments(text: string): unknown {
  const value = parsed(text);
  if (typeof value === 'string') return readArguments(value);
  if (value !== undefined) return value;
  const salvaged = PYTHON_DICT.test(text) ? readLiteral(text) : STRUCTURE.test(text) ? parseCutJson(text) : undefined;
  return salvaged === undefined ? text : parsed(JSON.stringify(salvaged));
}

/** The single values of arguments. A string that holds JSON gives the values within it, under its own path. */
export function* valuesIn(args: unknown, wrappings = 0): Generator<Leaf> {
  for (const { path, value } of leavesOf(args)) {
    const mayWrap = typeof value === 'string' && wrappings < MAX_WRAPPINGS && STRUCTURE.test(value);
    const inner = mayWrap ? parsed(value) : undefined;
    if (inner === undefined) yield { path, value };
    else
      for (const leaf of valuesIn(inner, wrappings + 1))
        yield { ...leaf, path: path && leaf.path[0] !== '[' ? `${path}.${leaf.path}` : path + leaf.path };
  }
}
