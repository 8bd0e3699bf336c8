import { isIPv6, SocketAddress } from 'node:net';
import { findDates } from '@navlog/sdk/origins';
import { getCountries, getCountryCallingCode, isValidPhoneNumber } from 'libphonenumber-js/min';
import { digitsOf } from './detect/finding.ts';

const CALLING_CODES = new Set<string>(getCountries().map((country) => getCountryCallingCode(country)));

/** The country calling code with which these digits begin. No code is the start of another. */
export const callingCodeOf = (digits: string): string | undefined =>
  [1, 2, 3].map((length) => digits.slice(0, length)).find((code) => CALLING_CODES.has(code));

const withoutCallingCode = (digits: string): string => digits.slice(callingCodeOf(digits)?.length ?? 0);

/** The number without its country code or trunk zero, so that the national and international spellings agree. */
function nationalNumber(phone: string): string {
  const digits = digitsOf(phone);
  const isInternational = /^\W*(?:\+|00)|^1[ .(-]+\d{3}\D/.test(phone) || /^861[3-9]\d{9}$/.test(digits);
  return (isInternational ? withoutCallingCode(digits.replace(/^00/, '')) : digits).replace(/^0+/, '');
}

const alphanumeric = (value: string): string => value.replace(/[^\p{L}\p{N}]/gu, '').toUpperCase();

/** The days that a value could mean, if all of it is a date. */
const daysOf = (value: string): string[] =>
  findDates(value).find(({ start, end }) => end - start === value.length)?.forms ?? [];

const NORMALISERS = new Map<string, (value: string) => string>([
  ['email', (value) => value.toLowerCase()],
  ['phone', nationalNumber],
  ['ip', (address) => (isIPv6(address) ? new SocketAddress({ address, family: 'ipv6' }).address : address)],
  ['birth_date', (value) => daysOf(value)[0] ?? alphanumeric(value)],
  ['private_key', (value) => value.replace(/\s/g, '')],
  ...['card', 'iban', 'us_ssn', 'cn_id', 'passport', 'id_number', 'name', 'address', 'plate'].map(
    (kind) => [kind, alphanumeric] as const,
  ),
]);

/** What is hashed. Changing it would stop searches from finding the markers that are already stored. */
export const normalForm = (kind: string, value: string): string =>
  NORMALISERS.get(kind)?.(value.normalize('NFKC')) || value;

/** Every normal form that a value typed into a search may have had under this kind. */
export function possibleForms(kind: string, value: string): string[] {
  if (kind === 'birth_date') return [normalForm(kind, value), ...daysOf(value).slice(1)];
  if (kind !== 'phone') return [normalForm(kind, value)];
  if (!/^[\d\s().+/-]+$/.test(value)) return [];
  const forms = [normalForm(kind, value), digitsOf(value).replace(/^0+/, '')];
  return isValidPhoneNumber(`+${digitsOf(value)}`) ? [...forms, normalForm(kind, `+${value}`)] : forms;
}
