import type { Step } from '../../ui/api-types.ts';
import type { Frame, Recording } from './recording.ts';

/** The run of a call whose turn paused for a person, in the later turn that resumed it. */
export function resumedRun({ byTraceId }: Recording, approval: Step | undefined): Frame | undefined {
  if (approval?.kind !== 'approval' || !approval.decidedIn) return undefined;
  const { callId, tool, decidedIn } = approval;
  const runs = [...(byTraceId.get(decidedIn)?.byStepId.values() ?? [])].filter(
    ({ step }) => step.kind === 'tool' && step.name === tool,
  );
  const sameCall = runs.find(({ step }) => callId !== null && 'callId' in step && step.callId === callId);
  return sameCall ?? (approval.outcome === 'approved' && runs.length === 1 ? runs[0] : undefined);
}
