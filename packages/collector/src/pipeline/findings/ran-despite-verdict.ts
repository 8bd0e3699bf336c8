import type { ApprovalStep, ToolStep, VerdictStep } from '../../model/step.ts';
import type { Finding } from '../../model/turn.ts';
import type { ForbiddenRun, TurnView } from './turn-view.ts';

/** Start times are whole milliseconds, so a tool may seem to begin this long before its approval ended. */
const CLOCK_SLACK_MS = 2;

function objection(tool: ToolStep, verdict: VerdictStep, approval: ApprovalStep | undefined): string | null {
  if (verdict.outcome === 'deny') return 'deny';
  if (!approval || approval.outcome === 'pending') return 'escalate';
  // Only the application knows what an unclear answer meant.
  if (approval.outcome === 'unknown') return null;
  if (approval.outcome !== 'approved') return approval.outcome;
  const approvedMs = Date.parse(approval.startedAt) + approval.durationMs;
  return Date.parse(tool.startedAt) + CLOCK_SLACK_MS < approvedMs ? 'escalate' : null;
}

function findingOf({ name, tool, verdict, approval, ranIn }: ForbiddenRun, outcome: string): Finding {
  return {
    kind: 'ran_despite_verdict',
    stepIds: [tool, verdict, approval].flatMap((step) => step?.id ?? []),
    facts: { tool: name, outcome, ...(verdict?.rule && { rule: verdict.rule }), ...(ranIn && { ranIn }) },
  };
}

/** A tool ran although it was denied, or was not yet approved. */
export function ranDespiteVerdict(view: TurnView): Finding[] {
  const findings = view.clues.forbiddenRuns.map((run) => {
    const outcome = run.approval?.outcome ?? 'pending';
    return findingOf(run, outcome === 'pending' || outcome === 'approved' ? 'escalate' : outcome);
  });
  for (const verdict of view.verdicts) {
    if (verdict.outcome === 'allow' || !verdict.enforced || verdict.stage === 'output') continue;
    // A framework that holds a call lets it run only once it has its answer.
    if (verdict.inferred && verdict.outcome === 'escalate') continue;
    const tool = view.step(verdict.toolStepId);
    if (tool?.kind !== 'tool' || tool.verdictStepId !== verdict.id) continue;
    // A check made inside the tool's span stops the tool's body, and not the span.
    if (view.placeOf(verdict.id) > view.placeOf(tool.id)) continue;
    const linked = view.step(verdict.approvalStepId);
    const approval = linked?.kind === 'approval' ? linked : undefined;
    const outcome = objection(tool, verdict, approval);
    if (outcome !== null) findings.push(findingOf({ name: tool.name, tool, verdict, approval }, outcome));
  }
  return findings;
}
