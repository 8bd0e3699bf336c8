import { ownTables } from '../../host/own-tables.ts';

/** What one call has taken of one limit. Its amount is exact decimal text, and never zero. */
export type ShareRow = {
  call_id: string;
  account: string;
  at_ms: number;
  amount: string;
  /** When it leaves its window, by the collector's clock even if `at_ms` is by an application's. */
  lapses_ms: number;
  /** The keyed hash of its holder's stored id, for erasure. A user's share names no session, whose erasure would free it. */
  session_hash: string | null;
  user_hash: string | null;
};

/** The sum of an account's shares that lie less than `window_ms` from `at_ms`. A sum of zero has no row. */
export type TotalRow = { account: string; window_ms: number; at_ms: number; total: string };

/** What a call was told, for a repeat of its request. A call that has given its shares back is not `granted`. */
export type AnswerRow = { call_id: string; granted: 0 | 1; used: string; answered_ms: number };

export const limitTables = ownTables<{ limit_shares: ShareRow; limit_totals: TotalRow; limit_answers: AnswerRow }>();
