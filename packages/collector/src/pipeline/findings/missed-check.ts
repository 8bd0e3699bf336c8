import type { ModelStep, ToolStep } from '../../model/step.ts';
import type { Finding } from '../../model/turn.ts';
import { idsOf, type TurnView } from './turn-view.ts';

const subjectOf = (call: ModelStep | ToolStep): Finding['facts'] =>
  call.kind === 'tool' ? { tool: call.name } : call.model === null ? {} : { model: call.model };

/** A policy was in force, and the producer says that it did not get to check a model call or a tool call. */
export function missedCheck({ turn }: TurnView): Finding[] {
  const missed = turn.steps.filter(
    (step): step is ModelStep | ToolStep =>
      (step.kind === 'model' || step.kind === 'tool') && step.unchecked !== undefined,
  );
  if (missed.length === 0) return [];
  return [...Map.groupBy(missed, (call) => JSON.stringify(subjectOf(call))).values()].map((calls) => ({
    kind: 'unchecked_action',
    stepIds: idsOf(calls),
    facts: { ...(calls[0] && subjectOf(calls[0])), cause: 'missed', times: calls.length },
  }));
}
