import type { ApprovalStep, Step, VerdictStep } from '../../../model/step.ts';
import { jsonText } from '../../dialects/json.ts';
import { type Attempt, callIdOf, intercepts } from './attempt.ts';

function weight(verdict: VerdictStep): number {
  if (verdict.trial) return -1;
  if (verdict.stage === 'output') return 0;
  return (intercepts(verdict) ? 4 : 1) + (verdict.outcome === 'deny' ? 2 : verdict.outcome === 'escalate' ? 1 : 0);
}

/** The strictest, and of equals the last. */
export function decisiveVerdict({ verdicts }: Attempt): VerdictStep | null {
  let decisive: VerdictStep | null = null;
  for (const verdict of verdicts) if (!decisive || weight(verdict) >= weight(decisive)) decisive = verdict;
  return decisive;
}

/** Where several people were asked, one refusal or one missing answer decides. */
export function decisiveApproval({ approvals }: Attempt): ApprovalStep | null {
  return (
    approvals.find(({ outcome }) => outcome === 'rejected' || outcome === 'expired') ??
    approvals.find(({ outcome }) => outcome === 'pending') ??
    approvals.find(({ outcome }) => outcome === 'unknown') ??
    approvals.at(-1) ??
    null
  );
}

/** Ties an attempt's verdicts, approvals and tool call together, and fills in what each knows of the others. */
export function linkAttempt(attempt: Attempt): void {
  const { request, tool, name } = attempt;
  const callId = callIdOf(attempt);
  const decisive = decisiveVerdict(attempt);
  const asking = attempt.verdicts.findLast(({ outcome }) => outcome === 'escalate') ?? decisive;
  if (tool) {
    tool.callId ??= callId;
    tool.arguments ??= decisive?.arguments ?? jsonText(request?.arguments);
    tool.risk ??= decisive?.risk ?? null;
    if (decisive?.untrusted !== undefined) tool.untrusted ??= decisive.untrusted;
    tool.verdictStepId = decisive?.id ?? null;
  }
  for (const verdict of attempt.verdicts) {
    verdict.tool ??= name;
    verdict.callId ??= callId;
    if (verdict.stage !== 'output') verdict.arguments ??= tool?.arguments ?? jsonText(request?.arguments);
    verdict.toolStepId ??= tool?.id ?? null;
  }
  if (asking) asking.approvalStepId = decisiveApproval(attempt)?.id ?? null;
  for (const approval of attempt.approvals) {
    approval.tool ??= name;
    approval.callId ??= callId;
    approval.verdictStepId = asking?.id ?? null;
  }
  if (attempt.approvals.length > 1) pairRounds(attempt);
}

/** An approved call is sent to a person again if it has meanwhile gone over a limit. Each round has its own verdict. */
function pairRounds({ verdicts, approvals }: Attempt): void {
  const rounds = verdicts.filter(({ outcome }) => outcome === 'escalate');
  if (rounds.length !== approvals.length) return;
  for (const [index, approval] of approvals.entries()) {
    const verdict = rounds[index] as VerdictStep;
    [approval.verdictStepId, verdict.approvalStepId] = [verdict.id, approval.id];
  }
}

/** A question that names no call, as LangGraph's `interrupt()` asks it. */
const namesNoCall = ({ name, verdicts, approvals }: Attempt): boolean =>
  name === null && verdicts.length > 0 && approvals.length > 0;

/** Ties paused calls to the questions of their turn. With several of either, nothing shows which is whose. */
export function linkPauses(attempts: readonly Attempt[]): void {
  const calls = attempts.filter(({ pause }) => pause);
  if (calls.length === 0) return;
  const questions = attempts.filter(namesNoCall);
  const [call, question] = [calls[0], questions[0]];
  const reading = call?.pause?.reading;
  if (!call || !question || calls.length + questions.length > 2 || reading?.role !== 'tool') return;
  const about = { tool: reading.name, callId: reading.callId };
  for (const approval of question.approvals) Object.assign(approval, about);
  for (const verdict of question.verdicts) {
    Object.assign(verdict, about, { arguments: reading.arguments, toolStepId: call.tool?.id ?? null });
  }
}

export function linkMemories(steps: readonly Step[]): void {
  if (!steps.some((step) => step.kind === 'memory')) return;
  const calls = new Map<string | null, string>();
  for (const step of steps) {
    if (step.kind === 'tool' && step.callId !== null) calls.set(step.callId, step.id);
    else if (step.kind === 'memory') step.sourceStepId = calls.get(step.source) ?? null;
  }
}

const isPending = (attempt: Attempt): boolean => decisiveApproval(attempt)?.outcome === 'pending';

function isUnanswered(attempt: Attempt): boolean {
  if (attempt.tool || attempt.approvals.length > 0) return false;
  const verdict = decisiveVerdict(attempt);
  // An escalation of the request or the reply hands the conversation over, and no approval follows.
  return verdict?.outcome === 'escalate' && verdict.enforced && verdict.stage !== 'input' && verdict.stage !== 'output';
}

export const isWaiting = (attempt: Attempt): boolean =>
  attempt.open === 'deferral' || isPending(attempt) || isUnanswered(attempt);
