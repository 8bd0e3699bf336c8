import type { InboxItem } from './api.ts';
import type { ApprovalRow } from './tables.ts';

/** An approval is good for as long again as its request could have waited. */
export function usableUntilMs(row: ApprovalRow): number | null {
  const { status, opened_ms, expires_ms, decided_ms, consumed_ms, withdrawn } = row;
  if (status !== 'approved' || expires_ms === null || decided_ms === null) return null;
  return consumed_ms !== null || withdrawn ? null : decided_ms + expires_ms - opened_ms;
}

export function useOf(row: ApprovalRow): InboxItem['use'] {
  if (row.kind !== 'approval' || row.status !== 'approved') return null;
  if (row.consumed_ms !== null) return 'used';
  return Date.now() <= (usableUntilMs(row) ?? 0) ? 'usable' : 'lapsed';
}
