import { z } from 'zod';
import { say, worded } from './wording.ts';

const NOT_A_CURSOR = worded(say('must be the nextCursor of an earlier answer', '应为上一次响应中的 nextCursor'));

/** A place in a list that is ordered by time and then by an id. */
export interface Cursor {
  ms: number;
  id: string;
}

export function encodeCursor({ ms, id }: Cursor): string {
  return Buffer.from(`${ms} ${id}`).toString('base64url');
}

export const cursorSchema = z.string().transform((text, context): Cursor => {
  const [, ms, id] = /^(-?\d{1,15}) (.+)$/s.exec(Buffer.from(text, 'base64url').toString()) ?? [];
  if (id !== undefined) return { ms: Number(ms), id };
  context.addIssue({ code: 'custom', message: NOT_A_CURSOR });
  return z.NEVER;
});
