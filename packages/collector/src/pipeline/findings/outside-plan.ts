import type { ToolStep } from '../../model/step.ts';
import type { Finding } from '../../model/turn.ts';
import { idsOf, type TurnView } from './turn-view.ts';

/** An agent stated a plan that names its tools, and then ran one that none of its plans so far names. */
export function outsidePlan({ turn }: TurnView): Finding[] {
  if (!turn.steps.some((step) => step.kind === 'plan' && !step.inferred)) return [];
  const planned = new Map<string | undefined, Set<string>>();
  const outside: ToolStep[] = [];
  for (const step of turn.steps) {
    const agent = step.subAgent?.name;
    if (step.kind === 'plan' && !step.inferred) {
      for (const { tool } of step.items)
        if (tool !== null) planned.set(agent, (planned.get(agent) ?? new Set()).add(tool));
    } else if (step.kind === 'tool' && step.planItemId === null && planned.get(agent)?.has(step.name) === false) {
      outside.push(step);
    }
  }
  return [...Map.groupBy(outside, ({ name }) => name)].map(([tool, calls]) => ({
    kind: 'outside_plan',
    stepIds: idsOf(calls),
    facts: { tool, times: calls.length },
  }));
}
