import type { Step, ToolStep, VerdictStep } from '../../model/step.ts';
import type { KnownCall } from './known-calls.ts';
import type { SessionFeed } from './session-feed.ts';
import { isNamedAsWrite } from './tool-names.ts';

/** The verdicts that kept a call from running, by the id of its step. Some frameworks record a step all the same. */
export function refusalsAmong(steps: readonly Step[]): Map<string | null, VerdictStep> {
  const declined = new Set<string | null>();
  for (const step of steps)
    if (step.kind === 'approval' && (step.outcome === 'rejected' || step.outcome === 'expired')) declined.add(step.id);
  const refusals = new Map<string | null, VerdictStep>();
  for (const step of steps) {
    if (step.kind !== 'verdict' || !step.enforced || step.stage === 'output') continue;
    if (step.outcome === 'deny' || declined.has(step.approvalStepId)) refusals.set(step.toolStepId, step);
  }
  return refusals;
}

export function feedVerdict(feed: SessionFeed, step: VerdictStep, around: KnownCall | undefined): void {
  if (step.tool === null || step.toolStepId !== null || step.stage === 'output') return;
  feed.known.mark(step.tool, step.untrusted);
  if (!step.enforced || step.outcome === 'allow') return;
  feed.known.refused(step.callId, step.tool, step.arguments);
  if (step.arguments !== null) feed.addWords(step.arguments, around);
}

export function feedOutcome(
  feed: SessionFeed,
  step: ToolStep,
  call: KnownCall,
  refusal: VerdictStep | undefined,
): void {
  if (step.running || !call.place) return;
  // With any other result, it ran in spite of the verdict.
  if (refusal && (step.result === null || (refusal.reason && step.result.includes(refusal.reason)))) {
    call.state = 'refused';
    return;
  }
  const text = step.result ?? step.error;
  if (text !== null) feed.addResult(call, text, call.place);
  // A write may well return nothing.
  else if (step.providerRun || step.arguments === null || step.risk === 'read') feed.texts.lacks('unexported');
  const isWrite = step.risk === null ? isNamedAsWrite(step.name) : step.risk !== 'read';
  if (isWrite && step.arguments !== null) feed.texts.addStored(step.arguments);
  feed.ended(call, step.error === null);
}
