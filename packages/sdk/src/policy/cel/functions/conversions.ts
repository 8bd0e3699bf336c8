import { type CelFunc, CelScalar, type CelType, type CelValue, celEnv, celFunc, isCelError } from '@bufbuild/cel';
import { Refusal } from './refusal.ts';
import { DURATION, secondsToTimestamp, TIMESTAMP, timeToText } from './time.ts';

const { BYTES, DOUBLE, INT, STRING, UINT } = CelScalar;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const standard = celEnv().funcs;
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** The library's conversion, for well-formed text only. Left to itself it reads `''` as 0 and `'1,000'` as NaN. */
function fromText(name: string, type: CelType, isWellFormed: (text: string) => boolean, expected: string): CelFunc {
  return celFunc(name, [STRING], type, (text) => {
    const value = isWellFormed(text) ? standard.find(name)?.call(0, undefined, [text]) : undefined;
    if (value === undefined || isCelError(value)) throw new Refusal(`${name} needs ${expected}`);
    return value as CelValue;
  });
}

/** An overload that CEL lacks, and to which its implementations give different units. */
function withdrawn(name: string, operand: CelType, advice: string): CelFunc {
  return celFunc(name, [operand], INT, () => {
    throw new Refusal(advice);
  });
}

function isDouble(text: string): boolean {
  return DECIMAL.test(text) ? Number.isFinite(Number(text)) : /^(?:NaN|[+-]?Infinity)$/.test(text);
}

/** `Date` carries 30 February over into March, and 24:00 into the next day. */
function isOnCalendar(text: string): boolean {
  const clock = text.slice(0, 19);
  return new Date(`${clock}Z`).toJSON() === `${clock}.000Z`;
}

export const CONVERSIONS: CelFunc[] = [
  fromText('int', INT, (text) => /^[+-]?0*\d{1,19}$/.test(text), 'a whole number in plain digits that fits 64 bits'),
  fromText('uint', UINT, (text) => /^0*\d{1,20}$/.test(text), 'plain digits that fit 64 bits'),
  fromText('double', DOUBLE, isDouble, 'a plain number such as 1000.5, with no separator or unit'),
  fromText('duration', DURATION, (text) => /\d/.test(text), 'text such as 1h30m, in h, m, s, ms, us or ns'),
  fromText('timestamp', TIMESTAMP, isOnCalendar, 'a time that exists, written as 2027-01-15T18:00:00+08:00'),
  celFunc('timestamp', [INT], TIMESTAMP, secondsToTimestamp),
  celFunc('string', [BYTES], STRING, (bytes) => utf8.decode(bytes)),
  celFunc('string', [TIMESTAMP], STRING, timeToText),
  celFunc('string', [DURATION], STRING, timeToText),
  withdrawn('int', DURATION, 'int cannot be applied to a duration; use getSeconds()'),
  withdrawn('duration', INT, "duration needs text with a unit, such as '90s'"),
];
