import type { TermQuery } from './search-query.ts';

/** Joins the alternatives that differ only in their first term, so that an index reads what they share once. */
export function factorQuery(query: TermQuery): { anyOf: string[]; allOf: string[] }[] {
  return Array.from(Map.groupBy(query, (terms) => terms.slice(1).join(' ')).values(), (alike) => ({
    anyOf: alike.flatMap((terms) => terms.slice(0, 1)),
    allOf: alike[0]?.slice(1) ?? [],
  }));
}
