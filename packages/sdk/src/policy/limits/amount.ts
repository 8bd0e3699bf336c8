import { MAX_AMOUNT } from '../../support/read-stake.ts';

/** An exact decimal that is not negative, as text such as `0.3`. Add and compare amounts through their units. */
export type Amount = string;

const PLACES = 18;
const DECIMAL = /^(-?)(\d+)(?:\.(\d+))?(?:e([+-]\d+))?$/;
const WRITTEN = /^[+-]?(?:\d+|[1-9]\d{0,2}(?:,\d{3})+|(?=\.))(?:\.\d+)?$/;
const MAX_CHARS = 60;

/** A decimal as a count of 10^-18. A finer one is rounded away from zero, so that nothing is free. */
export function toUnits(decimal: Amount): bigint {
  const [, sign, whole, fraction = '', exponent = '0'] = DECIMAL.exec(decimal) ?? [];
  if (whole === undefined) throw new TypeError('An amount must be a decimal such as 0.3');
  const shift = PLACES - fraction.length + Number(exponent);
  const [digits, scale] = [BigInt(whole + fraction), 10n ** BigInt(Math.abs(shift))];
  const units = shift >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  return sign ? -units : units;
}

export function fromUnits(units: bigint): Amount {
  const digits = String(units < 0n ? -units : units).padStart(PLACES + 1, '0');
  const fraction = digits.slice(-PLACES).replace(/0+$/, '');
  return `${units < 0n ? '-' : ''}${digits.slice(0, -PLACES)}${fraction && `.${fraction}`}`;
}

/** The units of a number, or of text such as `1,200.00`. Undefined for anything else. */
export function readUnits(value: unknown): bigint | undefined {
  if (typeof value === 'bigint') return toUnits(String(value));
  // Fifteen digits drop what binary fractions add to a product such as 19.9 * 3.
  if (typeof value === 'number') return Number.isFinite(value) ? toUnits(value.toPrecision(15)) : undefined;
  if (typeof value !== 'string' || value.length > MAX_CHARS) return undefined;
  const text = value.normalize('NFKC').trim();
  return WRITTEN.test(text) ? toUnits(text.replace(/[+,]/g, '').replace(/(?<!\d)\./, '0.')) : undefined;
}

export const MAX_UNITS: bigint = toUnits(String(MAX_AMOUNT));
