import { OUTAGE_MS } from '@navlog/sdk/protocol';
import type { InboxItem } from './api.ts';
import type { ApprovalRow } from './tables.ts';

/** While an agent polls, that is written down this often. */
export const HEARD_EVERY_MS = 5000;
/** An agent whose call waits has died or given up once it is silent for this long. */
export const GONE_AFTER_MS = OUTAGE_MS + 2 * HEARD_EVERY_MS;

/** A ticket's approval is good for as long again as its request could have waited. A call that waits takes it at once. */
export function usableUntilMs(row: ApprovalRow): number | null {
  const { status, opened_ms, expires_ms, decided_ms, consumed_ms, heard_ms, withdrawn } = row;
  if (status !== 'approved' || expires_ms === null || decided_ms === null) return null;
  if (consumed_ms !== null || withdrawn) return null;
  return decided_ms + Math.min(expires_ms - opened_ms, heard_ms === null ? Infinity : GONE_AFTER_MS);
}

export function useOf(row: ApprovalRow): InboxItem['use'] {
  if (row.kind !== 'approval' || row.status !== 'approved') return null;
  if (row.consumed_ms !== null) return 'used';
  return Date.now() <= (usableUntilMs(row) ?? 0) ? 'usable' : 'lapsed';
}
