import { ownTables } from '../../host/own-tables.ts';
import type { InboxItem } from './api.ts';

type ApprovalTables = {
  /** Requests for approval, and allowed calls that were sampled for review. */
  approvals: {
    id: string;
    kind: InboxItem['kind'];
    status: InboxItem['status'];
    opened_ms: number;
    /** Null for a review, as is `digest`. */
    expires_ms: number | null;
    decided_ms: number | null;
    approvers_needed: number;
    withdrawn: number;
    /** Whether the agent said that the call waits in its process. Null when it did not say. */
    waits: number | null;
    /** The last sign of life from an agent whose call waits. Null for a ticket, and until the agent is known to wait. */
    heard_ms: number | null;
    /** 0 while the asking trace is owed the outcome. */
    recorded: number;
    digest: string | null;
    consumer_id: string | null;
    consumed_ms: number | null;
    trace_id: string;
    session_id: string;
    user_id: string | null;
    /** As in the summary. */
    agent: string | null;
    environment: string | null;
    /** JSON `Vote[]`. */
    votes: string;
    /** JSON `CallSummary`. */
    summary: string;
    /** JSON `CallContent`. It can be megabytes, so lists and polls leave it out. */
    content: string;
  };
  /** What each guard has spent so far in a session or a day. */
  spend: { key: string; reporter_id: string; currency: string; amount: number; reported_ms: number };
};

export const approvalTables = ownTables<ApprovalTables>();

export type ApprovalRow = Omit<ApprovalTables['approvals'], 'content'>;

export const ROW_COLUMNS = [
  'id',
  'kind',
  'status',
  'opened_ms',
  'expires_ms',
  'decided_ms',
  'approvers_needed',
  'withdrawn',
  'waits',
  'heard_ms',
  'recorded',
  'digest',
  'consumer_id',
  'consumed_ms',
  'trace_id',
  'session_id',
  'user_id',
  'agent',
  'environment',
  'votes',
  'summary',
] as const satisfies (keyof ApprovalRow)[];
