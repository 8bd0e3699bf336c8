import { formatNumber } from '../i18n/format.ts';

/**
 * Amounts at stake, side by side in the order of `currencies`, which are all those on the page. A whole amount has no
 * decimals, and the yuan is a plain ¥ unless the yen is there too.
 */
export function formatStake(amounts: Record<string, number>, currencies: string[]): string {
  return Object.entries(amounts)
    .sort(([a], [b]) => currencies.indexOf(a) - currencies.indexOf(b))
    .map(([currency, amount]) =>
      formatNumber(amount, {
        style: 'currency',
        currency,
        currencyDisplay: currency === 'CNY' && !currencies.includes('JPY') ? 'narrowSymbol' : 'symbol',
        trailingZeroDisplay: 'stripIfInteger',
        // A fraction of a coin must not read as nothing.
        ...(amount < 1 && { maximumFractionDigits: 8 }),
      }),
    )
    .join(' + ');
}
