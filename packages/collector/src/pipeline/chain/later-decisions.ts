// A framework that pauses for a person resumes in a new trace, so the question and its answer are in different turns.
import type { RecordedApprovalOutcome } from '@navlog/sdk/conventions';
import type { ApprovalStep } from '../../model/step.ts';
import { decisiveApproval } from './link-steps.ts';
import { takenBy } from './to-step.ts';
import type { Attempt } from './tool-attempts.ts';
import { isWaiting } from './turn-status.ts';

/** A call that waits for a person, or with an outcome, a person's decision on a call that another turn made. */
export interface Wait {
  /** The tool call's id, or the approval's. */
  call: string;
  atMs: number;
  outcome: RecordedApprovalOutcome | null;
  approver: string | null;
}

export interface LaterDecision extends Wait {
  outcome: RecordedApprovalOutcome;
  traceId: string;
}

/** A framework may give only one of the two ids when it resumes, so a wait is known by both. */
function idsOf(attempt: Attempt): string[] {
  const ids = [decisiveApproval(attempt)?.approvalId, attempt.callId ?? attempt.request?.callId];
  return [...new Set(ids.filter((id) => typeof id === 'string'))];
}

/** `resumed` are decisions that are known from messages only, and so belong to no attempt. */
export function findWaits(attempts: readonly Attempt[], resumed: readonly ApprovalStep[]): Wait[] {
  const waits: Wait[] = [];
  const add = (call: string | null, startedAt: string, approval: ApprovalStep | null): void => {
    if (call === null) return;
    const outcome = approval && approval.outcome !== 'pending' ? approval.outcome : null;
    const atMs = Date.parse(startedAt) + (approval && outcome ? Math.round(approval.durationMs) : 0);
    waits.push({ call, atMs, outcome, approver: approval?.approver ?? null });
  };
  for (const attempt of attempts) {
    const approval = decisiveApproval(attempt);
    const asking = attempt.verdicts.findLast(({ outcome }) => outcome === 'escalate');
    const step = approval ?? asking;
    if (step && (isWaiting(attempt) || !asking)) for (const id of idsOf(attempt)) add(id, step.startedAt, approval);
  }
  for (const approval of resumed) add(approval.callId ?? approval.approvalId, approval.startedAt, approval);
  return waits;
}

function addPendingApproval(attempt: Attempt): ApprovalStep | null {
  const asking = attempt.verdicts.findLast(({ outcome }) => outcome === 'escalate');
  if (!asking) return null;
  const step: ApprovalStep = {
    id: `${asking.id}-decision`,
    kind: 'approval',
    startedAt: asking.startedAt,
    durationMs: 0,
    inferred: true,
    approvalId: null,
    outcome: 'pending',
    approver: null,
    comment: null,
    tool: null,
    callId: null,
    verdictStepId: null,
  };
  attempt.approvals.push(step);
  attempt.last.follow(takenBy(step, attempt.last.agent));
  return step;
}

/** Ends the waits that a later turn has answered. */
export function applyLaterDecisions(attempts: readonly Attempt[], decisions: readonly LaterDecision[]): void {
  if (decisions.length === 0) return;
  const byCall = new Map(decisions.map((decision) => [decision.call, decision]));
  for (const attempt of attempts) {
    const [decision] = idsOf(attempt).flatMap((id) => byCall.get(id) ?? []);
    const step = decision && isWaiting(attempt) ? (decisiveApproval(attempt) ?? addPendingApproval(attempt)) : null;
    if (!decision || !step) continue;
    step.outcome = decision.outcome;
    step.approver = decision.approver;
    step.durationMs = decision.atMs - Date.parse(step.startedAt);
    step.decidedIn = decision.traceId;
    delete step.running;
  }
}
