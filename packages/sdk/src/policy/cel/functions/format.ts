import {
  type CelFunc,
  CelScalar,
  type CelValue,
  celMethod,
  isCelList,
  isCelMap,
  isCelType,
  isCelUint,
  listType,
} from '@bufbuild/cel';
import { isReflectMessage } from '@bufbuild/protobuf/reflect';
import { compareText } from '../compare.ts';
import { Refusal } from './refusal.ts';
import { timeToText } from './time.ts';

const { DYN, STRING } = CelScalar;
const CLAUSE = /%(?:\.(\d+))?(.?)/gs;
const RADIX: Record<string, number> = { b: 2, o: 8, x: 16 };
const plainDigits = new Intl.NumberFormat('en-US', { useGrouping: false, maximumSignificantDigits: 21 });

function asText(value: CelValue): string {
  if (typeof value === 'number' && Number.isFinite(value)) return plainDigits.format(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (isCelUint(value)) return String(value.value);
  if (isCelType(value)) return value.name;
  if (isReflectMessage(value)) return timeToText(value);
  if (isCelList(value)) return `[${Array.from(value, asText).join(', ')}]`;
  if (!isCelMap(value)) return String(Buffer.from(value)).replace(/\uFFFD+/g, '\uFFFD');
  const entries = Array.from(value, ([key, item]) => [asText(key), asText(item)] as const);
  entries.sort(([left], [right]) => compareText(left, right));
  return `{${entries.map((entry) => entry.join(': ')).join(', ')}}`;
}

function withPrecision(value: number, digits: number, notation: 'standard' | 'scientific'): string {
  if (!Number.isFinite(value)) return String(value);
  const format = new Intl.NumberFormat('en-US', {
    notation,
    useGrouping: false,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    roundingMode: 'halfEven',
  });
  // Given a number, `Intl` rounds its shortest spelling. 2.675 is a little less than that, and must go down.
  const text = format.format(value && (value.toExponential(100) as `${number}`));
  return text.replace(/E(-?)(\d+)/, (_, sign: string, power: string) => `e${sign || '+'}${power.padStart(2, '0')}`);
}

function convert(letter: string, operand: CelValue, digits: number): string {
  const value = isCelUint(operand) ? operand.value : operand;
  const isNumber = typeof value === 'number' || typeof value === 'bigint';
  if (letter === 's' || (letter === 'd' && isNumber)) return asText(value);
  if (letter === 'f' && isNumber) return withPrecision(Number(value), digits, 'standard');
  if (letter === 'e' && isNumber) return withPrecision(Number(value), digits, 'scientific');
  if (letter === 'X') return convert('x', value, digits).toUpperCase();
  if (letter in RADIX && typeof value === 'bigint') return value.toString(RADIX[letter]);
  if (letter === 'b' && typeof value === 'boolean') return value ? '1' : '0';
  if (letter === 'x' && (typeof value === 'string' || value instanceof Uint8Array)) {
    return Buffer.from(value).toString('hex');
  }
  throw new Refusal('format has a clause that is unknown, or does not fit its value');
}

export const FORMAT: CelFunc = celMethod('format', STRING, [listType(DYN)], STRING, function (values) {
  let used = 0;
  const text = this.replace(CLAUSE, (clause, digits: string | undefined, letter: string) => {
    if (clause === '%%') return '%';
    const value = values.get(used++);
    if (value === undefined) throw new Refusal('format has more clauses than values');
    return convert(letter, value, Number(digits ?? 6));
  });
  if (used < values.size) throw new Refusal('format has more values than clauses');
  return text;
});
