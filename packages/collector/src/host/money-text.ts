import type { Money } from '@navlog/sdk/config';

const AMOUNT = { maximumSignificantDigits: 3, maximumFractionDigits: 2, roundingPriority: 'morePrecision' } as const;

/** `18,400.5 CNY`, or `0.00123 USD`. */
export const moneyText = ({ amount, currency }: Money): string => `${amount.toLocaleString('en', AMOUNT)} ${currency}`;

/** Currencies stay apart, as in `18,400 CNY + 20 USD`. Empty when there are none. */
export const sumsText = (amounts: Record<string, number>, show = (currency: string): string => currency): string =>
  Object.entries(amounts)
    .sort()
    .map(([currency, amount]) => moneyText({ amount, currency: show(currency) }))
    .join(' + ');
