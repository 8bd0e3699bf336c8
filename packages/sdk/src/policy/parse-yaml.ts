import { Document, isMap, isNode, isScalar, LineCounter, type ParseOptions, parseDocument } from 'yaml';
import type { z } from 'zod';
import { FileError, type Position } from './file-error.ts';
import { mendLetterCase } from './mend-letter-case.ts';
import { branchesOfRightType, type Doubt, mendValues } from './mend-values.ts';

type Path = readonly PropertyKey[];

/** More than any schema is deep. Each round reaches the keys below those that the last one respelt. */
const MAX_ROUNDS = 20;

export interface ReadOptions extends ParseOptions {
  /** The ends of paths, such as `rules.*.when`, where an empty value is an error, since none at all would mean no limit. */
  neverEmpty?: readonly string[];
  /** What is wrong with a file that is blank or holds only comments. Without it such a file reads as `{}`. */
  ifBlank?: string;
}

/**
 * Reads YAML or JSON text and checks it. Keys and fixed choices may be in any letter case, numbers and booleans in quotes,
 * dates in any spelling that has one meaning, and optional values empty. Use `z.strictObject` so that a misspelt key is
 * an error.
 *
 * @throws {FileError} such as `navlog.yaml:12: alerts[0].window: Expected a duration such as 10s`
 */
export function parseYaml<Schema extends z.ZodType>(
  text: string,
  schema: Schema,
  fileName: string,
  { neverEmpty = [], ifBlank, ...options }: ReadOptions = {},
): z.output<Schema> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { ...options, lineCounter, prettyErrors: false, merge: true });
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const hint = fault.code === 'TAG_RESOLVE_FAILED' ? '. Put text that begins with ! in quotes' : '';
    throw new FileError(fileName, lineCounter.linePos(fault.pos[0]), [], fault.message + hint, { cause: fault });
  }
  const { contents } = document;
  if (ifBlank && (!contents || (isScalar(contents) && contents.value === null)))
    throw new FileError(fileName, null, [], ifBlank);
  return read(document, schema, fileName, neverEmpty, (path) => lineCounter.linePos(offsetOf(document, path)));
}

/** Checks settings that are already an object, as `parseYaml` does a file. */
export function parseValue<Schema extends z.ZodType>(
  value: unknown,
  schema: Schema,
  name: string,
  { neverEmpty = [] }: ReadOptions = {},
): z.output<Schema> {
  const result = check(value, schema);
  if (result.success) return result.data;
  return read(new Document(value), schema, name, neverEmpty, () => null);
}

function read<Schema extends z.ZodType>(
  document: Document,
  schema: Schema,
  name: string,
  neverEmpty: readonly string[],
  positionOf: (path: Path) => Position | null,
): z.output<Schema> {
  for (let round = 1; ; round++) {
    const result = check(contentOf(document, name), schema);
    if (result.success) return result.data;
    const { issues } = result.error;
    const mended = round < MAX_ROUNDS && (mendLetterCase(document, issues) || mendValues(document, issues, neverEmpty));
    if (mended === true) continue;
    const { path, problem, ...options } = mended || explain(issues, []);
    throw new FileError(name, positionOf(path), path, problem, options);
  }
}

function contentOf(document: Document, fileName: string): unknown {
  try {
    return document.toJS() ?? {};
  } catch (error) {
    throw new FileError(fileName, null, [], (error as Error).message);
  }
}

function check<Schema extends z.ZodType>(value: unknown, schema: Schema): z.ZodSafeParseResult<z.output<Schema>> {
  return schema.safeParse(value, {
    error: (issue) => {
      if (issue.code !== 'invalid_type') return undefined;
      if (issue.input === undefined) return 'This key is required';
      return issue.expected === 'number' ? 'Expected a plain number, such as 8000 or 0.5' : undefined;
    },
  });
}

function explain(issues: readonly z.core.$ZodIssue[], parent: Path): Doubt & ErrorOptions {
  // A misspelt key also leaves a required one missing, and the misspelling is the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (!issue) return { path: parent, problem: 'Invalid value' };
  const path = [...parent, ...issue.path];
  if (issue.code === 'unrecognized_keys') return { path: [...path, issue.keys[0] ?? ''], problem: 'Unknown key' };
  if (issue.code === 'invalid_key') return explain(issue.issues, path);
  const fitting = issue.code === 'invalid_union' ? branchesOfRightType(issue) : [];
  // Where several branches take the type, as a date and a time do, the union's own message names them all.
  if (fitting.length === 1) return explain(fitting.flat(), path);
  return { path, problem: issue.message, cause: issue };
}

/** Where the deepest part of `path` that the file holds is written. */
function offsetOf(document: Document, path: Path): number {
  for (let depth = path.length; depth > 0; depth--) {
    const parent = document.getIn(path.slice(0, depth - 1), true);
    const name = String(path[depth - 1]);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === name)?.key
      : document.getIn(path.slice(0, depth), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return document.contents?.range?.[0] ?? 0;
}
