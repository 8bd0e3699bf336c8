export const SESSION_SORTS = ['newest', 'cost', 'duration'] as const;

export type SessionSort = (typeof SESSION_SORTS)[number];

export interface Exchange {
  currency?: string;
  /** What one unit of each other currency is worth in `currency`. */
  rates: Record<string, number>;
}

/** The currency that an amount is compared in, and what one unit is worth there. One with no rate stays itself. */
export function comparedAs(name: string, { currency, rates }: Exchange): { currency: string; rate: number } {
  const rate = Object.hasOwn(rates, name) ? rates[name] : undefined;
  return currency !== undefined && rate !== undefined ? { currency, rate } : { currency: name, rate: 1 };
}
