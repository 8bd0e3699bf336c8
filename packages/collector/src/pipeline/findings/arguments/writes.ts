import type { Step, ToolStep, VerdictStep } from '../../../model/step.ts';
import type { ArgumentFacts, Turn } from '../../../model/turn.ts';
import { isNamedAsWrite } from '../../origins/tool-names.ts';

/** A call that changes something or runs code. One that did not run is known by its verdict. */
export type Write = ToolStep | (VerdictStep & { tool: string });

export const toolOf = (write: Write): string => (write.kind === 'tool' ? write.name : write.tool);

const refuses = (step: Step | undefined): step is VerdictStep =>
  step?.kind === 'verdict' && step.enforced && step.outcome !== 'allow' && step.stage !== 'output';

export function isWrite(step: Step): step is Write {
  if (step.kind !== 'tool' && !(refuses(step) && step.toolStepId === null)) return false;
  const tool = step.kind === 'tool' ? step.name : step.tool;
  if (tool === null || step.arguments === null) return false;
  return step.risk === null ? isNamedAsWrite(tool) : step.risk !== 'read';
}

export function endOf(write: Write, { steps }: Turn): ArgumentFacts['call'] {
  if (write.kind === 'verdict') return 'stopped';
  if (write.error === null) return 'ran';
  // A check made inside the tool's span stops the tool's body, and the span ends with the refusal.
  const verdict = steps.slice(steps.indexOf(write)).find(({ id }) => id === write.verdictStepId);
  return refuses(verdict) && verdict.outcome === 'deny' ? 'stopped' : 'failed';
}
