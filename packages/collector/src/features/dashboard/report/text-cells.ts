import { sumsText } from '../../../host/money-text.ts';
import { terminalText } from '../../../model/terminal-text.ts';
import type { AtStake, Figures, Share } from '../api.ts';

export const number = (count: number): string => count.toLocaleString('en');
/** Rounding never turns some into none, or nearly all into all. */
export function percent({ part, whole }: Share): string {
  if (whole === 0) return '-';
  const exact = (100 * part) / whole;
  return `${(part % whole === 0 ? exact : Math.min(99.9, Math.max(0.1, exact))).toFixed(1)}%`;
}
export const share = (value: Share): string =>
  value.whole === 0 ? '-' : `${percent(value)} (${number(value.part)} of ${number(value.whole)})`;

export function cost({
  cost: amounts,
  unpricedCalls,
  estimatedCalls,
}: Pick<Figures, 'cost' | 'unpricedCalls'> & Partial<Figures>): string {
  const unpriced = unpricedCalls > 0 && `${number(unpricedCalls)} unpriced`;
  const sum = [sumsText(amounts), unpriced].filter(Boolean).join(' + ') || '-';
  return estimatedCalls ? `${sum} (${number(estimatedCalls)} estimated)` : sum;
}

/** The name comes last and unpadded, so that wide characters in it cannot push the numbers out of line. */
export function table(header: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const all = [header, ...rows].map((row) => row.map(terminalText));
  const widths = header.map((_, column) => Math.max(...all.map((row) => row[column]?.length ?? 0)));
  return [
    '',
    ...all.map((row) =>
      row.map((cell, column) => (column === row.length - 1 ? cell : cell.padStart(widths[column] ?? 0))).join('  '),
    ),
  ];
}

export const seconds = (ms: number | null): string => (ms === null ? '-' : `${number(ms / 1000)} s`);

/** `18,400 CNY + 20 USD (12 actions)`: the count is of those that had a value. */
export function stake({ actions, amounts }: AtStake['deny']): string {
  return actions === 0 ? '-' : `${sumsText(amounts)} (${number(actions)} action${actions === 1 ? '' : 's'})`;
}
