/** The money that an action would move. */
export interface Stake {
  amount: number;
  /** Three capital letters. */
  currency: string;
}

export const MAX_AMOUNT = 1e12;
const MAX_CHARS = 40;
/** A number with no leading zero, perhaps grouped by commas, and what stands on either side of it. */
const WRITTEN = /^([^\d\s.,+-]*) ?(0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(\.\d+)? ?([^\d\s.,+-]*)$/;
/** Much of the world reads `1.200` as twelve hundred. */
const DOT_MAY_GROUP = /^[1-9]\d{0,2}\.\d{3}$/;
const YUAN = /^(?:RMB|元|块|人民币)$/;

export function readCurrency(value: unknown): string | null {
  const code = typeof value === 'string' ? value.trim().toUpperCase() : '';
  return YUAN.test(code) ? 'CNY' : /^[A-Z]{3}$/.test(code) ? code : null;
}

/** Card numbers are longer than any amount. A whole number as long as a phone number passes only if it is round. */
export const mayIdentify = (number: number): boolean =>
  number >= MAX_AMOUNT || (number >= 2e9 && Number.isInteger(number) && number % 100_000 !== 0);

/** Making a format takes far longer than reading an amount. */
const marksByCurrency = new Map<string, string[]>();

/** Such as `$`, `US$` and `美元`. */
function marksOf(currency: string): string[] {
  const marks =
    marksByCurrency.get(currency) ??
    ['en', 'zh'].flatMap((locale) =>
      (['narrowSymbol', 'symbol', 'name'] as const).flatMap((currencyDisplay) =>
        new Intl.NumberFormat(locale, { style: 'currency', currency, currencyDisplay })
          .formatToParts(0)
          .flatMap(({ type, value }) => (type === 'currency' ? value : [])),
      ),
    );
  marksByCurrency.set(currency, marks);
  return marks;
}

const marksCurrency = (mark: string, currency: string): boolean =>
  mark === '' || readCurrency(mark) === currency || marksOf(currency).includes(mark);

function readText(text: string, currency: string): number | null {
  const match = text.length <= MAX_CHARS ? WRITTEN.exec(text.normalize('NFKC').trim()) : null;
  if (!match) return null;
  const [, before = '', whole = '', fraction = '', after = ''] = match;
  const isClear = !DOT_MAY_GROUP.test(whole + fraction) && [before, after].every((at) => marksCurrency(at, currency));
  return isClear ? Number(whole.replaceAll(',', '') + fraction) : null;
}

/** A number, or text such as `1,200.00` or `¥900` that can mean only one amount of this currency. Otherwise null. */
export function readAmount(value: unknown, currency: string): number | null {
  const number =
    typeof value === 'string' ? readText(value, currency) : typeof value === 'bigint' ? Number(value) : value;
  if (typeof number !== 'number' || !(number >= 0)) return null;
  // Drops what binary fractions add to a product such as 19.9 * 3.
  const amount = Number(Number(number.toPrecision(15)).toFixed(8));
  return mayIdentify(amount) ? null : amount;
}

/** Null unless both parts can be read. The SDK and the collector read a stake alike. */
export function readStake(amount: unknown, currency: unknown): Stake | null {
  const code = readCurrency(currency);
  const known = code === null ? null : readAmount(amount, code);
  return code === null || known === null ? null : { amount: known, currency: code };
}
