import { z } from 'zod';

const MAX_SLIP = 2;

const lettersOf = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '');

/** How long the part is in which two words differ. */
function slipBetween(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  return start + end < 2 ? Number.POSITIVE_INFINITY : Math.max(a.length, b.length) - start - end;
}

/** What to say of a key that a schema does not have, with the one that was likely meant. */
export function unknownKey(key: string, schema: unknown): string {
  // `{ tokens: 8,000 }` reads as the keys `tokens` and `000`.
  if (/^\d{1,3}$/.test(key)) return 'Unknown key. Inside { } a comma ends the value, so write numbers without one';
  const [nearest] = Object.keys(schema instanceof z.ZodObject ? schema.shape : {})
    .map((known) => ({ known, slip: slipBetween(lettersOf(key), lettersOf(known)) }))
    .filter(({ slip }) => slip <= MAX_SLIP)
    .sort((a, b) => a.slip - b.slip);
  return nearest ? `Unknown key. Did you mean ${nearest.known}?` : 'Unknown key';
}
