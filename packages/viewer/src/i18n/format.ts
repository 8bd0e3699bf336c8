import { signal } from '@preact/signals';
import { LOCALES, language } from './language.ts';

type Instant = string | number | Date;

// Making an Intl formatter costs far more than using one, and a list uses hundreds a frame.
function memoize<Options, Formatter>(make: (locale: string, options: Options) => Formatter): (o: Options) => Formatter {
  const made = new Map<string, Formatter>();
  return (options) => {
    const key = language.value + JSON.stringify(options);
    const formatter = made.get(key) ?? make(LOCALES[language.value], options);
    made.set(key, formatter);
    return formatter;
  };
}

const numbers = memoize((locale, options: Intl.NumberFormatOptions) => new Intl.NumberFormat(locale, options));
const dates = memoize((locale, options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(locale, options));
const relative = memoize(
  (locale, options: Intl.RelativeTimeFormatOptions) => new Intl.RelativeTimeFormat(locale, options),
);

export function formatNumber(value: number, options: Intl.NumberFormatOptions = {}): string {
  return numbers(options).format(value);
}

/** 12.3K, or 1.2万. */
export function formatCompact(value: number): string {
  return formatNumber(value, { notation: 'compact', maximumFractionDigits: 1 });
}

/** 0.123 is 12.3%. */
export function formatPercent(share: number): string {
  return formatNumber(share, { style: 'percent', maximumFractionDigits: 1 });
}

/** `1 turn`, `2,000 turns`: for English strings. */
export function plural(count: number, one: string, many: string = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** The currency may be any text. In both languages the yuan is ¥ and the yen JP¥, as Chinese writes them. */
function withCurrency(amount: number, currency: string, digits: Intl.NumberFormatOptions): string {
  if (!/^[a-z]{3}$/i.test(currency)) return `${formatNumber(amount, digits)} ${currency}`;
  const sign = currency.toUpperCase() === 'JPY' ? 'JP¥' : '¥';
  return formatNumber(amount, { style: 'currency', currency, ...digits }).replace(/(?:CN|JP)?¥/, sign);
}

/** A small amount keeps two significant digits, so that it never reads as zero. */
export function formatMoney(amount: number, currency: string): string {
  const decimals = amount === 0 ? 2 : Math.min(10, Math.max(2, 1 - Math.floor(Math.log10(Math.abs(amount)))));
  return withCurrency(amount, currency, { minimumFractionDigits: 2, maximumFractionDigits: decimals });
}

/** Money at stake, written as a price is: a whole amount has no decimals, and a fraction of a coin keeps its own. */
export function formatStake({ amount, currency }: { amount: number; currency: string }): string {
  const digits = amount < 1 ? { maximumFractionDigits: 8 } : {};
  return withCurrency(amount, currency, { trailingZeroDisplay: 'stripIfInteger', ...digits });
}

/** Amounts by currency, side by side and never converted. A dash when there are none. */
export function formatCosts(costs: Record<string, number>): string {
  const amounts = Object.entries(costs).sort(([a], [b]) => a.localeCompare(b));
  return amounts.map(([currency, amount]) => formatMoney(amount, currency)).join(' + ') || '–';
}

const UNITS = {
  en: { ms: 'ms', s: 's', min: 'min', h: 'h', d: 'd' },
  zh: { ms: '毫秒', s: '秒', min: '分钟', h: '小时', d: '天' },
};

/** 840 ms, 2.4 s, 3 min 20 s, 2 h 5 min, 3 d 4 h. */
export function formatDuration(ms: number): string {
  const unit = UNITS[language.value];
  const pair = (total: number, per: number, large: string, small: string): string =>
    `${formatNumber(Math.floor(total / per))} ${large}${total % per ? ` ${total % per} ${small}` : ''}`;
  if (ms > 0 && ms < 1) return `<1 ${unit.ms}`;
  if (ms < 999.5) return `${Math.round(ms)} ${unit.ms}`;
  if (ms < 59_950) return `${formatNumber(ms / 1000, { maximumFractionDigits: 1 })} ${unit.s}`;
  if (ms < 3_599_500) return pair(Math.round(ms / 1000), 60, unit.min, unit.s);
  if (ms < 86_370_000) return pair(Math.round(ms / 60_000), 60, unit.h, unit.min);
  return pair(Math.round(ms / 3_600_000), 24, unit.d, unit.h);
}

/** The zone of every time on a page that sets it. Otherwise that is the browser's. */
export const pageZone = signal<string | undefined>(undefined);

/** Any other shape of date or time. Options may name a `timeZone`. */
export function formatInstant(at: Instant, options: Intl.DateTimeFormatOptions): string {
  return dates({ hourCycle: 'h23', ...options, timeZone: options.timeZone ?? pageZone.value }).format(new Date(at));
}

/** Dec 25, 18:41, with the year when it is not this one. */
export function formatDateTime(at: Instant, timeZone?: string): string {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return formatInstant(at, { year, month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', timeZone });
}

/** 18:41:56 */
export function formatTime(at: Instant): string {
  return formatInstant(at, { timeStyle: 'medium' });
}

/** To the second, with the zone. */
export function formatExact(at: Instant, timeZone?: string): string {
  return formatInstant(at, { dateStyle: 'medium', timeStyle: 'long', timeZone });
}

/** 5 min. ago, or in 2 hr. */
export function formatRelative(at: Instant, now: number = Date.now()): string {
  const seconds = (new Date(at).getTime() - now) / 1000;
  const size = Math.abs(seconds);
  const formatter = relative({ style: 'short', numeric: size < 60 ? 'auto' : 'always' });
  if (size < 60) return formatter.format(0, 'second');
  const [length, unit] =
    size < 3600 ? ([60, 'minute'] as const) : size < 86_400 ? ([3600, 'hour'] as const) : ([86_400, 'day'] as const);
  // Intl sets no space between a number and Chinese, as all the other strings do.
  return formatter.format(Math.trunc(seconds / length), unit).replace(/(\d)(?=\p{sc=Han})/u, '$1 ');
}

/** Joins sentences. A Chinese full stop or colon takes no space after it. */
export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.reduce<string>(
    (text, part) => (part ? text + (/(^|[。：！？])$/.test(text) ? '' : ' ') + part : text),
    '',
  );
}
