import type { Step } from '../../ui/api-types.ts';
import type { Frame, Recording } from './recording.ts';

/** A verdict that blocked what the user or the model said, and no tool call. */
export const blocksText = (step: Step): boolean =>
  step.kind === 'verdict' && step.outcome === 'deny' && step.enforced && step.tool === null && step.stage !== 'tool';

/** The verdict that blocked a model call's output, when no other call stands between the two. */
export function stopOfOutput({ frames }: Recording, { index, chapter }: Frame): Frame | undefined {
  const next = frames
    .slice(index + 1, chapter.last + 1)
    .find(({ step }) => (step.kind === 'model' && !step.embedding) || step.kind === 'tool' || blocksText(step));
  return next?.step.kind === 'verdict' && next.step.stage === 'output' ? next : undefined;
}
