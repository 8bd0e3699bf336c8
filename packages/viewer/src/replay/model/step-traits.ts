import type { Step, VerdictStep } from '../../ui/api-types.ts';

export const LANES = ['input', 'plan', 'verdict', 'tool', 'answer'] as const;

export type Lane = (typeof LANES)[number];

const LANE_OF_KIND: Record<Step['kind'], Lane> = {
  input: 'input',
  plan: 'plan',
  model: 'plan',
  other: 'plan',
  verdict: 'verdict',
  approval: 'verdict',
  tool: 'tool',
  memory: 'tool',
  retrieval: 'tool',
  answer: 'answer',
};

export function laneOf(step: Step): Lane {
  return step.kind === 'other' && step.type === 'pause' ? 'tool' : LANE_OF_KIND[step.kind];
}

export function outcomeOf({ outcome, enforced }: VerdictStep): VerdictStep['outcome'] | 'would_block' {
  return enforced || outcome === 'allow' ? outcome : 'would_block';
}

export function errorOf(step: Step): string | null {
  return 'error' in step ? (step.error ?? null) : null;
}

const OUTCOME_SEVERITY = { allow: 0, would_block: 1, escalate: 2, deny: 4 };

/** Zero for a step that went as usual. Where marks crowd, the highest shows. */
export function severityOf(step: Step): number {
  if (step.kind === 'verdict') return OUTCOME_SEVERITY[outcomeOf(step)];
  if (step.kind === 'approval') return step.outcome === 'rejected' || step.outcome === 'expired' ? 3 : 0;
  return errorOf(step) === null ? 0 : 3;
}
