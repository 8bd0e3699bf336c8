// An agent that took a ticket, or died, never reports how its request ended. The inbox does, and its word counts.
import type { LogRecord } from '../../../model/records.ts';
import type { ApprovalStep } from '../../../model/step.ts';
import type { Conflict } from '../../../model/turn.ts';
import { type InboxDecision, inboxDecisionsIn } from '../../otlp/inbox-record.ts';
import { claimConflict } from '../conflicts/conflicts.ts';
import { type Attempt, callIdOf } from '../tools/attempt.ts';
import { addPendingApproval } from '../tools/infer-approvals.ts';
import { decisiveApproval } from '../tools/link-steps.ts';

export interface Disagreements {
  conflicts: Conflict[];
  /** Approvals that the agent took for expired, since it had stopped waiting. */
  givenUp: ApprovalStep[];
}

/** Finds the step of a request. An agent that was killed may have reported the escalation and no more. */
function finder(attempts: readonly Attempt[]): (decision: InboxDecision) => [Attempt, ApprovalStep] | undefined {
  const byApproval = new Map(attempts.flatMap((each) => each.approvals.map(({ approvalId }) => [approvalId, each])));
  const unnamed = attempts.filter(
    ({ verdicts, approvals }) =>
      verdicts.some(({ outcome }) => outcome === 'escalate') && approvals.every(({ approvalId }) => !approvalId),
  );
  const byCall = Map.groupBy(unnamed, callIdOf);
  return ({ approvalId, callId }) => {
    const attempt = byApproval.get(approvalId) ?? (callId === null ? undefined : byCall.get(callId)?.shift());
    if (!attempt) return undefined;
    const approvals = attempt.approvals.filter((step) => (step.approvalId ?? approvalId) === approvalId);
    const step = decisiveApproval({ ...attempt, approvals }) ?? addPendingApproval(attempt);
    return step ? [attempt, step] : undefined;
  };
}

function conflictOf(
  name: string | null,
  step: ApprovalStep,
  { outcome, approver, decidedMs }: InboxDecision,
): Conflict {
  const arrivedMs = step.arrivedAt ? Date.parse(step.arrivedAt) : undefined;
  const conflict = claimConflict(
    step.id,
    `approval ${name ?? ''}`.trimEnd(),
    { says: { outcome, approver }, arrivedMs: decidedMs },
    { says: { outcome: step.outcome, approver: step.approver }, arrivedMs },
  );
  return step.decidedIn ? { ...conflict, otherTraceId: step.decidedIn } : conflict;
}

function decide(step: ApprovalStep, { approvalId, outcome, approver, comment, waitMs }: InboxDecision): void {
  // Where the agent agrees, its own timing fits its other steps, and it may say why it stopped waiting.
  if (step.outcome !== outcome) {
    Object.assign(step, { outcome, comment: null, durationMs: waitMs });
    delete step.arrivedAt;
  }
  Object.assign(step, { approvalId, approver, comment: comment ?? step.comment });
  delete step.inferred;
  delete step.running;
  delete step.lateMs;
}

/** Gives each request the outcome that the inbox noted. Call it once the agent's own account, of any turn, is applied. */
export function applyInboxDecisions(attempts: readonly Attempt[], logs: readonly LogRecord[]): Disagreements {
  const disagreements: Disagreements = { conflicts: [], givenUp: [] };
  if (logs.length === 0) return disagreements;
  let find: ReturnType<typeof finder> | undefined;
  for (const decision of inboxDecisionsIn(logs)) {
    find ??= finder(attempts);
    const [attempt, step] = find(decision) ?? [];
    if (!attempt || !step) continue;
    const isApproved = decision.outcome === 'approved';
    if (step.outcome === 'expired' && isApproved) disagreements.givenUp.push(step);
    else if (![decision.outcome, 'pending', 'expired'].includes(step.outcome))
      disagreements.conflicts.push(conflictOf(attempt.name, step, decision));
    const { bareRun, laterRun } = attempt;
    if (bareRun && step.outcome !== 'approved')
      bareRun.isEarly = bareRun.atMs < Date.parse(step.startedAt) + decision.waitMs;
    const goesOnElsewhere = bareRun || laterRun || (step.decidedIn && step.outcome === 'approved');
    if (isApproved && !attempt.tool && !attempt.handoff && !goesOnElsewhere) attempt.isUnrun = true;
    if (decision.isAgentGone && step.outcome === 'pending') attempt.isAbandoned = true;
    decide(step, decision);
  }
  return disagreements;
}
