import type { ApprovalStep, VerdictStep } from '../../../model/step.ts';
import type { ChatMessage, ChatPart } from '../../dialects/messages/chat-message.ts';
import { toIso } from '../nodes/clock.ts';
import type { SpanNode } from '../nodes/span-node.ts';
import { takenBy, verdictStep } from '../steps/to-step.ts';
import type { Attempt } from './attempt.ts';

type PartOf<Type> = Extract<ChatPart, { type: Type }>;

function partsOf<Type extends ChatPart['type']>(messages: readonly ChatMessage[], type: Type): PartOf<Type>[] {
  return messages.flatMap(({ parts }) => parts.filter((part): part is PartOf<Type> => part.type === type));
}

/** Adds a verdict that only messages show, right after the model call that asked for the tool. */
export function inferVerdict(attempt: Attempt, outcome: VerdictStep['outcome'], reason: string | null): void {
  if (attempt.verdicts.some((verdict) => verdict.outcome === outcome)) return;
  const { first, name: tool } = attempt;
  const id = `${first.id}-approval-${first.followers?.length ?? 0}`;
  const step = verdictStep(id, first.followMs, 0, { role: 'verdict', outcome, reason, tool, rule: 'tool-approval' });
  step.inferred = true;
  attempt.verdicts.push(step);
  first.follow(takenBy(step, first.agent));
}

/** The approval of an escalation that came with none. */
export function addPendingApproval(attempt: Attempt): ApprovalStep | null {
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

/** A request that the run's own output answers was decided by code. One with no answer waits for a person. */
function inferVerdicts(run: SpanNode, requested: ReadonlyMap<string | null | undefined, Attempt>): void {
  const responses = new Map(partsOf(run.output, 'approval_response').map((part) => [part.approvalId, part]));
  for (const { approvalId, callId } of partsOf(run.output, 'approval_request')) {
    const attempt = requested.get(callId);
    const response = responses.get(approvalId);
    const outcome = response ? (response.approved ? 'allow' : 'deny') : 'escalate';
    if (attempt) inferVerdict(attempt, outcome, response?.reason ?? null);
  }
}

/** A run that resumes after a person has decided has that decision as its last input message. */
function resumedApprovals(run: SpanNode, startMs: number): ApprovalStep[] {
  const requests = new Map(partsOf(run.input, 'approval_request').map((part) => [part.approvalId, part.callId]));
  const names = new Map(partsOf(run.input, 'tool_call').map((part) => [part.callId, part.name]));
  return partsOf(run.input.slice(-1), 'approval_response').map(({ approvalId, approved, reason }, index) => {
    const callId = requests.get(approvalId) ?? null;
    return {
      id: `${run.id}-approval-${index}`,
      kind: 'approval',
      startedAt: toIso(startMs),
      durationMs: 0,
      inferred: true,
      ...(run.span.arrivedMs && { arrivedAt: toIso(run.span.arrivedMs) }),
      approvalId,
      outcome: approved ? 'approved' : 'rejected',
      approver: null,
      comment: reason,
      tool: names.get(callId) ?? null,
      callId,
      verdictStepId: null,
    };
  });
}

/** Reads the tool approvals that have no span. Returns the decisions of people with which the turn begins. */
export function inferApprovals(
  nodes: readonly SpanNode[],
  attempts: readonly Attempt[],
  startMs: number,
): ApprovalStep[] {
  const runs = nodes.filter(({ reading }) => reading.role === 'agent' && reading.approvals);
  if (runs.length === 0) return [];
  const requested = new Map(attempts.map((attempt) => [attempt.request?.callId, attempt]));
  for (const run of runs) inferVerdicts(run, requested);
  const resumed = runs.flatMap((run) => resumedApprovals(run, startMs));
  return [...new Map(resumed.map((step) => [step.approvalId, step])).values()];
}
