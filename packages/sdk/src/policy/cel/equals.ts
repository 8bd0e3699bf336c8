import { isCelType, isCelUint } from '@bufbuild/cel';
import { compareNumbers } from './compare.ts';
import { libraryFunction } from './library.ts';
import { entriesOf, isMap, keysOf, lookUp } from './maps.ts';
import { Gap, gapOf, isNumeric, RedactedText, type Value } from './value.ts';

const libraryEquals = libraryFunction('_==_');

/** CEL's `==`, except that two numbers which may be equal only through rounding give a fault. */
export function equals(left: Value, right: Value): boolean | Gap {
  if (typeof left === 'string' && typeof right === 'string') return left === right;
  if (isNumeric(left) && isNumeric(right)) {
    const order = compareNumbers(left, right);
    return typeof order === 'number' ? order === 0 : order;
  }
  if (left instanceof Gap || right instanceof Gap) return surelyDiffer(left, right) ? false : gapOf(left, right);
  if (Array.isArray(left)) {
    return Array.isArray(right) && left.length === right.length && allEqual(left, right);
  }
  if (isMap(left)) {
    if (!isMap(right)) return false;
    const entries = entriesOf(left);
    const counterparts = entries.map(([key]) => lookUp(right, key));
    if (entries.length !== keysOf(right).length || counterparts.includes(undefined)) return false;
    return allEqual(
      entries.map(([, item]) => item),
      counterparts,
    );
  }
  if (isCelUint(left)) return equals(left.value, right);
  if (isCelUint(right)) return equals(left, right.value);
  if (left === null || right === null || typeof left !== 'object' || typeof right !== 'object') return left === right;
  if (isCelType(left) && isCelType(right)) return left.name === right.name;
  return libraryEquals([left, right]) as boolean | Gap;
}

function allEqual(items: Value[], counterparts: Value[]): boolean | Gap {
  let result: true | Gap = true;
  for (const [index, item] of items.entries()) {
    const same = equals(item, counterparts[index]);
    if (same === false) return false;
    if (result === true) result = same;
  }
  return result;
}

/**
 * One value always gets one marker, so two markers of a kind that differ hide different values. Equal markers prove
 * less: they may hide two spellings of a value.
 */
function surelyDiffer(left: Value, right: Value): boolean {
  if (!(left instanceof RedactedText)) return right instanceof RedactedText && surelyDiffer(right, left);
  if (typeof right === 'string') {
    return right === '' || !right.startsWith(left.pieces[0] ?? '') || !right.endsWith(left.pieces.at(-1) ?? '');
  }
  if (!(right instanceof RedactedText)) return right === null;
  const kind = kindOfSoleMarker(left);
  return kind !== undefined && kind === kindOfSoleMarker(right) && left.text !== right.text;
}

function kindOfSoleMarker({ text, pieces }: RedactedText): string | undefined {
  return pieces.length === 2 && pieces.join('') === '' ? /^\[\w+:/.exec(text)?.[0] : undefined;
}
