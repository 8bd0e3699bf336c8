import type { Finding } from '../../model/turn.ts';
import { idsOf, type TurnView } from './turn-view.ts';

/** A tool that writes or executes ran with no verdict. A tool whose risk is not stated is not judged. */
export function uncheckedAction({ tools, turn }: TurnView): Finding[] {
  // A resumed run has the approval, and the verdict is in the turn that asked.
  const approved = new Set(
    turn.steps.flatMap((step) =>
      step.kind === 'approval' && (step.outcome === 'approved' || step.outcome === 'unknown')
        ? (step.callId ?? [])
        : [],
    ),
  );
  const unchecked = tools.filter(
    ({ risk, verdictStepId, callId, unchecked: missed }) =>
      verdictStepId === null &&
      missed === undefined &&
      !approved.has(callId ?? '') &&
      (risk === 'write' || risk === 'exec'),
  );
  if (unchecked.length === 0) return [];
  return [...Map.groupBy(unchecked, ({ name }) => name)].map(([tool, calls]) => ({
    kind: 'unchecked_action',
    stepIds: idsOf(calls),
    facts: { tool, risk: calls.some(({ risk }) => risk === 'exec') ? 'exec' : 'write', times: calls.length },
  }));
}
