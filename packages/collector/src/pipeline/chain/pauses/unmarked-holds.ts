// A call that is held may have a span like that of one that ran. The turn that answers it shows which it was.
import { MAYBE_HELD } from '../../dialects/control-flow/left-open.ts';
import { type StepOptions, toStep } from '../steps/to-step.ts';
import type { Attempt } from '../tools/attempt.ts';

/** Leaves such calls open to a later turn's answer, and gives them. */
export function openUnmarkedHolds(attempts: readonly Attempt[]): Attempt[] {
  const unsure = attempts.filter(
    ({ tool, first, last }) => tool !== null && first === last && last.span.attributes[MAYBE_HELD] === true,
  );
  for (const attempt of unsure) attempt.open = 'unsure';
  return unsure;
}

/** One that has been answered was a pause, and no run. */
export function settleUnmarkedHolds(unsure: readonly Attempt[], options: StepOptions): void {
  for (const attempt of unsure.filter(({ approvals }) => approvals.length > 0)) {
    const node = attempt.last;
    node.signal = { kind: 'approval' };
    node.step = toStep(node, options);
    Object.assign(attempt, { tool: null, pause: node });
  }
}
