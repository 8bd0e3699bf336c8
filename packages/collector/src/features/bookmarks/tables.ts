import type { BookmarkStatus } from '@navlog/sdk/protocol';
import type { Generated, Selectable } from 'kysely';
import { ownTables } from '../../host/own-tables.ts';

type BookmarkTable = {
  serial: Generated<number>;
  id: string;
  gateway: string;
  /** Of its gateway. Null in the oldest rows. */
  group_hash: string | null;
  /** Its rows of `bookmark_keys`, as a JSON list. */
  keys: string;
  state: string;
  /** It stays as it was when the bookmark is used, for a repeat of the claim. */
  status: Exclude<BookmarkStatus, 'used'>;
  is_open: 0 | 1;
  changed_ms: number;
  session_id: string | null;
  trace_id: string | null;
  claim_id: string | null;
  is_retry: 0 | 1 | null;
  /** The gateway that has yet to hear that it was taken. */
  untold: string | null;
};

export type BookmarkRow = Selectable<BookmarkTable>;

/** `key` is a keyed hash of a gateway's key and its group. The last row under it is the one that a claim gets. */
export type KeyRow = { key: string; is_open: 0 | 1; serial: number };

export type GatewayRow = { id: string; group_hash: string; seen_ms: number };

export const bookmarkTables = ownTables<{ bookmarks: BookmarkTable; bookmark_keys: KeyRow; gateways: GatewayRow }>();
