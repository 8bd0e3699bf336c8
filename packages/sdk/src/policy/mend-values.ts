import { type Document, isAlias, isMap, isScalar, isSeq, Scalar } from 'yaml';
import type { z } from 'zod';
import { readingsOfDate } from './written-date.ts';
import { readingsOfNumber } from './written-number.ts';

type Path = readonly PropertyKey[];
type Issue = z.core.$ZodIssue;

/** A value that the schema refused, and that cannot be read in another way without a guess. */
export interface Doubt {
  path: Path;
  problem: string;
}

const TRUTH = new Map(
  Object.entries({ true: true, yes: true, on: true, 1: true, false: false, no: false, off: false, 0: false }),
);
const HALF_WRITTEN =
  'This is empty, and to leave it out would widen what it limits. Give it a value, or remove the key';

/** The branches of a union that take a value of this type, if any do. */
export const branchesOfRightType = ({ errors }: z.core.$ZodIssueInvalidUnion): Issue[][] =>
  errors.filter(([first]) => first?.code !== 'invalid_type' || first.path.length > 0);

function* leavesOf(issues: readonly Issue[], parent: Path): Generator<[Path, Issue]> {
  for (const issue of issues) {
    const path = [...parent, ...issue.path];
    if (issue.code !== 'invalid_union' || issue.errors.length === 0) yield [path, issue];
    else {
      const fitting = branchesOfRightType(issue);
      yield* leavesOf((fitting.length > 0 ? fitting : issue.errors).flat(), path);
    }
  }
}

/** The value at a path, and the path as written, since a schema may take one value for a list of one. */
function scalarAt(document: Document, path: Path): [Scalar, Path] | undefined {
  const parent = document.getIn(path.slice(0, -1), true);
  if (path.at(-1) === 0 && !isSeq(parent)) return scalarAt(document, path.slice(0, -1));
  const pair = isMap(parent) && parent.items.find(({ key }) => String(key) === String(path.at(-1)));
  if (!pair) {
    const item = isSeq(parent) && document.getIn(path, true);
    return isScalar(item) ? [item, path] : undefined;
  }
  // Each use of an anchor may need it read in its own way.
  const shared = isAlias(pair.value) && pair.value.resolve(document);
  if (isScalar(shared)) pair.value = Object.assign(shared.clone(), { anchor: undefined });
  pair.value ??= new Scalar(null);
  return isScalar(pair.value) ? [pair.value, path] : undefined;
}

/** What else the writer can have meant by a value that the schema refused. */
function readingsOf({ value, source }: Scalar, issue: Issue): unknown[] {
  const expected = issue.code === 'invalid_type' ? issue.expected : undefined;
  // An empty value counts as left out. Where it cannot be left out, it is a section with nothing in it.
  if (value === undefined) return expected === 'object' ? [{}] : expected === 'array' ? [[]] : [];
  if (isEmpty(value)) return [undefined];
  // The text as written, since as a number 1.10 is already 1.1.
  const written = source ?? String(value);
  const text = written.normalize('NFKC').trim().toLowerCase();
  if (expected === 'string') return ['number', 'bigint', 'boolean'].includes(typeof value) ? [written] : [];
  if (expected === 'boolean') return TRUTH.has(text) ? [TRUTH.get(text)] : [];
  if (expected === 'number') return readingsOfNumber(text, issue.message);
  return issue.code === 'invalid_format' && issue.format.startsWith('date') ? readingsOfDate(written) : [];
}

const isEmpty = (value: unknown): boolean => value === null || (typeof value === 'string' && value.trim() === '');

const endsWith = (path: Path, pattern: string): boolean =>
  pattern.split('.').every((part, index, parts) => {
    const key = path[path.length - parts.length + index];
    return key !== undefined && (part === '*' || part === key);
  });

/**
 * Rereads the values that a schema refused, such as `"8000"`, `15 Jan 2027` or an empty one, and says whether it changed
 * any. A value that the schema takes as it is keeps its meaning.
 */
export function mendValues(
  document: Document,
  issues: readonly Issue[],
  neverEmpty: readonly string[],
): boolean | Doubt {
  const mended = new Set<Scalar>();
  for (const [refused, issue] of leavesOf(issues, [])) {
    const [node, path] = scalarAt(document, refused) ?? [];
    if (!node || !path || mended.has(node)) continue;
    if (isEmpty(node.value) && neverEmpty.some((pattern) => endsWith(path, pattern)))
      return { path, problem: HALF_WRITTEN };
    const readings = readingsOf(node, issue);
    if (readings.length > 1) return { path, problem: `${node.value} is ambiguous. Write ${readings.join(' or ')}` };
    if (readings.length === 0 || readings[0] === node.value) continue;
    node.value = readings[0];
    mended.add(node);
  }
  return mended.size > 0;
}
