/** Which command is running a file that `vitest.config.ts` divides between the two. Any other file runs whole. */
export const PART = process.env.TEST_PART as 'quick' | 'slow' | undefined;

/** The rows of a costly matrix. In a divided file, `npm test` takes the first and `npm run test:slow` the others. */
export function divided<Row>(rows: Row[]): Row[] {
  if (!PART) return rows;
  return PART === 'quick' ? rows.slice(0, 1) : rows.slice(1);
}
