import type { Binary } from './operators.ts';
import { isNumeric, isRecord, PartlyKnown, RedactedText, Unknown, type Value } from './value.ts';

/** One of a few values. */
export class OneOf extends PartlyKnown<readonly string[]> {}
/** A list that may have more items than these. */
export class SomeItems extends PartlyKnown<readonly Value[]> {}
/** The size of such a list. */
export class AtLeast extends PartlyKnown<number> {}

export const COMPARISONS = new Set(['_==_', '_!=_', '_<_', '_<=_', '_>_', '_>=_', '@in']);

/** Values that between them give every answer that comparing `value` with `other` could. */
function candidatesOf(value: Value, other: Value): readonly Value[] {
  if (value instanceof OneOf) return value.known;
  if (!(value instanceof AtLeast) || !isNumeric(other)) return [value];
  const near = Math.max(value.known, Math.ceil(Number(other)));
  return [value.known, near, near + 1];
}

function withMarkersAsText(value: Value): Value {
  if (value instanceof RedactedText) return value.isWhole ? value.text : value;
  if (Array.isArray(value)) return value.map(withMarkersAsText);
  if (!isRecord(value)) return value;
  return {
    ...value,
    ...Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withMarkersAsText(item)])),
  };
}

/** A comparison that gives the answer which the known part of a history settles. */
export function overHistory(name: string, compare: Binary, readsCalls: boolean): Binary {
  const whenEqual = name === '_==_' || name === '@in' ? true : name === '_!=_' ? false : undefined;
  const byMarkers: Binary = (left, right) => {
    const result = compare(left, right);
    if (!readsCalls || !(result instanceof Unknown)) return result;
    // Within a session, one marker is taken for one value, though it may hide two spellings of it.
    return compare(withMarkersAsText(left), withMarkersAsText(right)) === whenEqual ? whenEqual : result;
  };
  return (left, right) => {
    if (!(left instanceof PartlyKnown || right instanceof PartlyKnown)) return byMarkers(left, right);
    if (name === '@in' && right instanceof SomeItems) return byMarkers(left, right.known) === true || right.gap;
    const [first, ...others] = candidatesOf(left, right).flatMap((one) =>
      candidatesOf(right, left).map((other) => compare(one, other)),
    );
    return others.every((other) => other === first) ? first : compare(left, right);
  };
}
