import { Document, isMap, isNode, isScalar, LineCounter, type ParseOptions, parseDocument, type YAMLError } from 'yaml';
import type { z } from 'zod';
import { FileError, type Position } from './file-error.ts';
import { mendLetterCase } from './mend-letter-case.ts';
import { branchesOfRightType, type Doubt, mendValues } from './mend-values.ts';
import { findLookalike, tidyText } from './pasted-text.ts';
import { unknownKey } from './unknown-key.ts';
import { expectedNumber } from './written-number.ts';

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
  written: string,
  schema: Schema,
  fileName: string,
  { neverEmpty = [], ifBlank, ...options }: ReadOptions = {},
): z.output<Schema> {
  const text = tidyText(written, fileName);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { ...options, lineCounter, prettyErrors: false, merge: true });
  try {
    const [fault] = [...document.errors, ...document.warnings];
    if (fault) throw new FileError(fileName, lineCounter.linePos(fault.pos[0]), [], problemOf(fault), { cause: fault });
    const { contents } = document;
    if (ifBlank && (!contents || (isScalar(contents) && contents.value === null)))
      throw new FileError(fileName, null, [], ifBlank);
    return read(document, schema, fileName, neverEmpty, (path) => lineCounter.linePos(offsetOf(document, path)));
  } catch (error) {
    // Such a character shows up as some other mistake, often on another line.
    const lookalike = error instanceof FileError && findLookalike(text, document);
    throw lookalike ? new FileError(fileName, lineCounter.linePos(lookalike.offset), [], lookalike.problem) : error;
  }
}

function problemOf({ code, message }: YAMLError): string {
  if (code === 'MULTIPLE_DOCS') return 'A second document begins here. Remove the --- to join the two';
  return code === 'TAG_RESOLVE_FAILED' ? `${message}. Put text that begins with ! in quotes` : message;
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
    throw new FileError(name, positionOf(path), asWritten(document, path), problem, options);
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
      if (issue.code === 'unrecognized_keys') return unknownKey(issue.keys[0] ?? '', issue.inst);
      if (issue.code !== 'invalid_type') return undefined;
      if (issue.input === undefined) return 'This key is required';
      return issue.expected === 'number' ? expectedNumber(issue.inst) : undefined;
    },
  });
}

function explain(issues: readonly z.core.$ZodIssue[], parent: Path): Doubt & ErrorOptions {
  // A misspelt key also leaves a required one missing, and the misspelling is the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (!issue) return { path: parent, problem: 'Invalid value' };
  const path = [...parent, ...issue.path];
  if (issue.code === 'unrecognized_keys') return { path: [...path, issue.keys[0] ?? ''], problem: issue.message };
  if (issue.code === 'invalid_key') return explain(issue.issues, path);
  const fitting = issue.code === 'invalid_union' ? branchesOfRightType(issue) : [];
  // Where several branches take the type, as a date and a time do, the union's own message names them all.
  if (fitting.length === 1) return explain(fitting.flat(), path);
  return { path, problem: issue.message, cause: issue };
}

function keyAt(document: Document, path: Path): unknown {
  const parent = document.getIn(path.slice(0, -1), true);
  return (
    isMap(parent) && parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(path.at(-1)))?.key
  );
}

/** The path with its last key in the writer's own letter case. */
function asWritten(document: Document, path: Path): Path {
  const key = keyAt(document, path);
  return isScalar(key) && key.source ? [...path.slice(0, -1), key.source] : path;
}

/** Where the deepest part of `path` that the file holds is written. */
function offsetOf(document: Document, path: Path): number {
  for (let depth = path.length; depth > 0; depth--) {
    const node = keyAt(document, path.slice(0, depth)) || document.getIn(path.slice(0, depth), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return document.contents?.range?.[0] ?? 0;
}
