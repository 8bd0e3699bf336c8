import type { Cursor } from '../../../model/cursor.ts';
import type { SessionSort } from '../../../model/session-order.ts';
import { UserError } from '../../../model/user-error.ts';
import { say } from '../../../model/wording.ts';

/** A session's place in a list by cost or by duration. */
export interface Rank {
  /** Null for a duration, and for a cost that is nothing or unknown. */
  currency: string | null;
  value: number;
  startedMs: number;
  /** What stands for its id among packed turns. */
  key: number;
}

/** The `value` of a session with no priced call, which comes after one that was free. */
export const UNKNOWN_COST = -1;

export function compareCurrencies(a: string | null, b: string | null, first: string | undefined): number {
  if (a === b) return 0;
  if (a === first || b === null) return -1;
  return b === first || a === null || a > b ? 1 : -1;
}

/** The largest first, within each currency, and of equals the newest. */
export const rankOrder =
  (first: string | undefined) =>
  (a: Rank, b: Rank): number =>
    compareCurrencies(a.currency, b.currency, first) || b.value - a.value || b.startedMs - a.startedMs || a.key - b.key;

const CURSOR_ID = /^by (cost|duration) (-?\d[\d.e+-]*) (\d+)(?: (.*))?$/s;

export function cursorOf(sort: SessionSort, { currency, value, startedMs, key }: Rank): Cursor {
  return { ms: startedMs, id: `by ${sort} ${value} ${key}${currency === null ? '' : ` ${currency}`}` };
}

export function rankOf({ ms, id }: Cursor): Rank {
  const [, , value, key, currency = null] = CURSOR_ID.exec(id) ?? [];
  return { currency, value: Number(value), startedMs: ms, key: Number(key) };
}

/** A cursor of another order would give a wrong page. */
export function requireCursorOf(sort: SessionSort, { id }: Cursor): void {
  const madeFor = CURSOR_ID.exec(id)?.[1] ?? 'newest';
  if (madeFor !== sort)
    throw new UserError(say(`cursor: it belongs to sort=${madeFor}`, `cursor：它属于 sort=${madeFor} 的列表`));
}
