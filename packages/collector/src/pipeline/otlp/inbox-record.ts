// The collector notes in the asking trace how a request of its inbox ended. The note is a log record and no span, so it
// adds nothing to the turn's length or its count of spans, and travels with the trace through export, import and erasure.
import { APPROVAL_OUTCOMES, type ApprovalOutcome, DECISION, GEN_AI } from '@navlog/sdk/conventions';
import type { AttributeValue, LogRecord } from '../../model/records.ts';

const EVENT = 'navlog.approval.settled';
export const INBOX_SCOPE = 'navlog.inbox';
const WAIT_MS = 'navlog.approval.wait_ms';
const AGENT_GONE = 'navlog.approval.agent_gone';

export interface InboxDecision {
  approvalId: string;
  callId: string | null;
  outcome: ApprovalOutcome;
  approver: string | null;
  comment: string | null;
  /** Both are by the collector's clock, which may differ from the agent's. */
  decidedMs: number;
  waitMs: number;
  /** It expired because the agent that waited for it fell silent. */
  isAgentGone?: boolean;
}

export const isInboxRecord = ({ eventName }: LogRecord): boolean => eventName === EVENT;

/** Only the collector, or an export that it trusts, speaks for the inbox. */
export function disownInboxRecord(log: LogRecord): void {
  if (isInboxRecord(log)) log.eventName = `${EVENT}.unverified`;
}

export function inboxRecord(traceId: string, decision: InboxDecision): LogRecord {
  const { approvalId, callId, outcome, approver, comment, decidedMs, waitMs, isAgentGone } = decision;
  return {
    traceId,
    spanId: null,
    timeNs: BigInt(decidedMs) * 1_000_000n,
    eventName: EVENT,
    severity: 0,
    body: null,
    attributes: {
      [DECISION.approvalId]: approvalId,
      [DECISION.approvalOutcome]: outcome,
      [WAIT_MS]: waitMs,
      ...(isAgentGone && { [AGENT_GONE]: true }),
      ...(callId && { [GEN_AI.toolCallId]: callId }),
      ...(approver && { [DECISION.approvalApprover]: approver }),
      ...(comment && { [DECISION.approvalComment]: comment }),
    },
    origin: {
      resource: { 'service.name': 'navlog' },
      scopeName: INBOX_SCOPE,
      scopeVersion: '',
      scopeAttributes: {},
    },
  };
}

const textOf = (value: AttributeValue | undefined): string | null => (typeof value === 'string' ? value : null);

/** One for each request, however often it was noted. */
export function inboxDecisionsIn(logs: readonly LogRecord[]): InboxDecision[] {
  const decisions = new Map<string, InboxDecision>();
  for (const { attributes, timeNs } of logs.filter(isInboxRecord)) {
    const approvalId = textOf(attributes[DECISION.approvalId]);
    const outcome = APPROVAL_OUTCOMES.find((known) => known === attributes[DECISION.approvalOutcome]);
    if (approvalId === null || !outcome || decisions.has(approvalId)) continue;
    const waitMs = attributes[WAIT_MS];
    decisions.set(approvalId, {
      approvalId,
      callId: textOf(attributes[GEN_AI.toolCallId]),
      outcome,
      approver: textOf(attributes[DECISION.approvalApprover]),
      comment: textOf(attributes[DECISION.approvalComment]),
      decidedMs: Number(timeNs / 1_000_000n),
      waitMs: typeof waitMs === 'number' && Number.isSafeInteger(waitMs) ? Math.max(0, waitMs) : 0,
      isAgentGone: attributes[AGENT_GONE] === true,
    });
  }
  return [...decisions.values()];
}
