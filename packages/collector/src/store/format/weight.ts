/** About how much is read at once when many traces are gone through. */
const PAGE_WEIGHT = 4 * 2 ** 20;
/** Each turn of a session weighs as much as its history, which a series of reads takes only once. */
export const SERIES_PAGE_WEIGHT = 16 * 2 ** 20;

/** The leading rows that are light enough to read together, and always at least one. */
export function lightPrefix<Row extends { weight: number }>(rows: Row[], maxWeight = PAGE_WEIGHT): Row[] {
  let weight = 0;
  const end = rows.findIndex((row, index) => {
    weight += row.weight;
    return index > 0 && weight > maxWeight;
  });
  return end === -1 ? rows : rows.slice(0, end);
}
