import type { Step, VerdictStep } from '../../../model/step.ts';

/** No person answers sooner. What is shorter was written down in one go, after the wait. */
const MIN_WAIT_MS = 100;

const endOf = ({ startedAt, durationMs }: Step): number => Date.parse(startedAt) + durationMs;

/** An approval's span covers its wait. One that only marks the decision is timed from its escalation. */
export function measureWaits(steps: readonly Step[]): void {
  let verdicts: Map<string | null, VerdictStep> | undefined;
  for (const step of steps) {
    if (step.kind !== 'approval' || step.outcome === 'pending') continue;
    verdicts ??= new Map(steps.filter((each) => each.kind === 'verdict').map((each) => [each.id, each]));
    const asking = verdicts.get(step.verdictStepId);
    const waitMs = step.durationMs < MIN_WAIT_MS && asking ? endOf(step) - endOf(asking) : step.durationMs;
    if (waitMs >= MIN_WAIT_MS) step.waitMs = Math.round(waitMs);
  }
}
