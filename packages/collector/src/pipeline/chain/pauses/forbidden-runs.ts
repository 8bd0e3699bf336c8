// A call may be escalated in one turn, refused in a second and run in a third. The turn that has the refusal and the run
// shows it, or else the turn that asked.
import type { ForbiddenRun } from '../../findings/turn-view.ts';
import { isAgentsCall, type SpanNode } from '../nodes/span-node.ts';
import { type Attempt, callIdOf, intercepts, isStopped } from '../tools/attempt.ts';
import { decisiveApproval } from '../tools/link-steps.ts';
import { BY_TOOL, type LaterDecision, type Wait } from './later-decisions.ts';

/** A call id may be used again, so a run belongs to the latest question only. */
const keyOf = (attempt: Attempt): string => `${BY_TOOL}${attempt.name} ran ${callIdOf(attempt)}`;

/** A framework that holds a call lets it run only once it has its answer, perhaps just to hand that over. */
function askingOf({ verdicts, tool }: Attempt): ForbiddenRun['verdict'] {
  const asking = tool ? undefined : verdicts.findLast((verdict) => verdict.outcome === 'escalate');
  return asking && intercepts(asking) && !asking.inferred && asking.category !== 'approval' ? asking : undefined;
}

function refusedHere(attempt: Attempt): ForbiddenRun | null {
  const { tool, verdicts, first } = attempt;
  const approval = tool && decisiveApproval(attempt);
  if (!approval || approval.inferred || (approval.outcome !== 'rejected' && approval.outcome !== 'expired'))
    return null;
  if (verdicts.some(({ outcome }) => outcome !== 'allow') || first.step === tool) return null;
  // A graph that is resumed with an answer runs the tool that asked again, to hand it over.
  if (tool.node !== undefined && approval.node === undefined) return null;
  const isSameCall = approval.callId !== null && approval.callId === tool.callId;
  return isSameCall && approval.startedAt <= tool.startedAt ? { name: tool.name, tool, approval } : null;
}

/** The escalated calls that a later turn must not run unapproved, and the calls that this one runs with no leave of its own. */
export function watchRuns(attempts: readonly Attempt[], ordered: readonly SpanNode[]): Wait[] {
  const firstModelMs = ordered.find(isAgentsCall)?.startMs ?? Number.POSITIVE_INFINITY;
  return attempts.flatMap((attempt): Wait | [] => {
    const { tool, verdicts, approvals, request } = attempt;
    if (callIdOf(attempt) === null) return [];
    const asking = askingOf(attempt);
    if (asking) return { call: keyOf(attempt), atMs: Date.parse(asking.startedAt), outcome: null, approver: null };
    if (!tool || request || verdicts.length > 0 || attempt.first.startMs > firstModelMs) return [];
    if (approvals.length > 0 && (!isStopped(attempt) || refusedHere(attempt))) return [];
    return { call: keyOf(attempt), atMs: Date.parse(tool.startedAt), outcome: 'unknown', approver: null };
  });
}

/** Tells each escalated call of a later turn that ran it with no leave of its own. */
export function noteBareRuns(attempts: readonly Attempt[], decisions: readonly LaterDecision[]): void {
  if (decisions.length === 0) return;
  const runs = new Map(decisions.map((decision) => [decision.call, decision]));
  for (const attempt of attempts) {
    const run = askingOf(attempt) && runs.get(keyOf(attempt));
    if (run) attempt.bareRun = { traceId: run.traceId, atMs: run.atMs };
  }
}

/** Call it once later decisions are applied, and before steps are given each other's call ids. */
export function findForbiddenRuns(attempts: readonly Attempt[]): ForbiddenRun[] {
  return attempts.flatMap((attempt): ForbiddenRun | [] => {
    const verdict = askingOf(attempt);
    if (!verdict) return refusedHere(attempt) ?? [];
    const { name, bareRun } = attempt;
    if (!bareRun || name === null || !(bareRun.isEarly || isStopped(attempt))) return [];
    return { name, verdict, approval: decisiveApproval(attempt) ?? undefined, ranIn: bareRun.traceId };
  });
}
