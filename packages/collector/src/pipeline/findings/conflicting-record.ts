import type { Finding } from '../../model/turn.ts';
import type { TurnView } from './turn-view.ts';

/** Something arrived that contradicts what the turn already held. */
export function conflictingRecord(view: TurnView): Finding[] {
  const { conflicts } = view.turn;
  if (!conflicts) return [];
  return Array.from(
    Map.groupBy(conflicts, ({ stepId }) => stepId),
    ([stepId, own]): Finding => {
      const { counted, other } = own[0]?.differences.find(({ field }) => field === 'outcome') ?? {};
      // Any other span may have an attribute of that name, with text in it.
      const isDecision = ['verdict', 'approval'].includes(view.step(stepId)?.kind ?? '');
      return {
        kind: 'conflicting_record',
        stepIds: stepId === null ? [] : [stepId],
        facts: { times: own.length, ...(isDecision && counted && other && { counted, other }) },
      };
    },
  );
}
