import { z } from 'zod';
import { readCurrency } from '../support/read-stake.ts';

const MONEY = /^(\d{1,12}(?:\.\d+)?) ?([A-Za-z]{3})$/;
const EXPECTED = 'Expected an amount and a currency, such as 2 CNY or 0.5 USD';

const WRITTEN = /^([^\d\s.,+-]*) ?((?:\d{1,12}|[1-9]\d{0,2}(?:,\d{3}){1,3})(?:\.\d+)?) ?([^\d\s.,+-]*)$/;
/** `7,125` may be a little over seven, as a rate of exchange often is. */
const COMMA_MAY_BE_POINT = /^\d+,(?!000)\d{3}$/;
/** Of the many dollars, two are enough to show the doubt. */
const MARKS = new Map(
  Object.entries({
    $: ['USD', 'HKD'],
    '¥': ['CNY', 'JPY'],
    '€': ['EUR'],
    US$: ['USD'],
    HK$: ['HKD'],
    'CN¥': ['CNY'],
    'JP¥': ['JPY'],
    美元: ['USD'],
    欧元: ['EUR'],
    日元: ['JPY'],
    港元: ['HKD'],
  }),
);

export interface Money {
  amount: number;
  currency: string;
}

/** Each way to read an amount as people write it: one for `CNY 10` or `10元`, and two for `¥10`. */
function readingsOf(written: string): string[] {
  const [, before = '', number = '', after = ''] = WRITTEN.exec(written.normalize('NFKC').trim()) ?? [];
  if (before && after) return [];
  const code = readCurrency(before + after);
  const currencies = code ? [code] : (MARKS.get(before + after) ?? []);
  const amounts = [number.replaceAll(',', ''), ...(COMMA_MAY_BE_POINT.test(number) ? [number.replace(',', '.')] : [])];
  return amounts.flatMap((amount) => currencies.map((currency) => `${amount} ${currency}`));
}

function inUsualForm(text: string): string {
  const [only = text, other] = MONEY.test(text) ? [] : readingsOf(text);
  return other ? text : only;
}

function complaint({ input }: { input: unknown }): string {
  const [one, other] = readingsOf(String(input));
  return other ? `${input} is ambiguous. Write ${one} or ${other}` : EXPECTED;
}

/** Text such as `2 CNY`. */
export const moneySchema = z
  .string({ error: EXPECTED })
  .overwrite(inUsualForm)
  .regex(MONEY, { error: complaint })
  .transform((text): Money => {
    const [, amount, currency = ''] = MONEY.exec(text) ?? [];
    return { amount: Number(amount), currency: currency.toUpperCase() };
  });
