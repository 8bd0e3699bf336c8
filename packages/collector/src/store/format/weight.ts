/** About how much is read at once when many traces are gone through. */
const PAGE_WEIGHT = 4 * 2 ** 20;

/** The leading rows that are light enough to read together, and always at least one. */
export function lightPrefix<Row extends { weight: number }>(rows: Row[]): Row[] {
  let weight = 0;
  const end = rows.findIndex((row, index) => {
    weight += row.weight;
    return index > 0 && weight > PAGE_WEIGHT;
  });
  return end === -1 ? rows : rows.slice(0, end);
}
