import { countedOutcome } from '../../model/facts.ts';
import type { Finding } from '../../model/turn.ts';
import type { TurnView } from './turn-view.ts';

/** A verdict or an approval was added, long after its own time, to a turn that was already complete. */
export function lateDecision({ clues }: TurnView): Finding[] {
  return clues.addedLate.flatMap((step): Finding[] => {
    // An earlier answer from another turn, or the inbox's own, may have taken its place since.
    if (!step.arrivedAt || !step.lateMs) return [];
    const outcome = step.kind === 'verdict' ? countedOutcome(step) : step.outcome;
    return [{ kind: 'late_decision', stepIds: [step.id], facts: { outcome, arrivedAt: step.arrivedAt } }];
  });
}
