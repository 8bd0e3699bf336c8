// What other traces have shown about a turn stays true for a reader who may not see them. Which they are, and what they hold, is left out.
import { isWithin, type Reach } from '../../model/reach.ts';
import type { Conflict, Finding, Turn } from '../../model/turn.ts';

type IsHidden = (traceId: string | number | undefined) => boolean;

function findingWithin(finding: Finding, isHidden: IsHidden, seesWholeAgent: boolean): Finding {
  const left = [
    isHidden(finding.facts.sourceTraceId) ? ['source', 'sourceTraceId', 'sourceStepId'] : [],
    isHidden(finding.facts.ranIn) ? ['ranIn'] : [],
    // An agent's usual cost is taken over all its environments.
    finding.kind === 'unusual_cost' && !seesWholeAgent ? ['median', 'times'] : [],
  ].flat();
  const facts = Object.entries(finding.facts).filter(([name]) => !left.includes(name));
  return { ...finding, facts: Object.fromEntries(facts) };
}

function conflictWithin(conflict: Conflict, isHidden: IsHidden, turn: Turn): Conflict {
  const { otherTraceId, differences, ...rest } = conflict;
  const step = turn.steps.find(({ id }) => id === conflict.stepId);
  if (!isHidden(otherTraceId) && !(step?.kind === 'approval' && isHidden(step.decidedIn))) return conflict;
  return { ...rest, differences: differences.filter(({ field }) => field === 'outcome') };
}

/** A copy of a turn that names none of the `hidden` traces. */
export function turnWithin(turn: Turn, reach: Reach, hidden: ReadonlySet<string>): Turn {
  const isHidden: IsHidden = (traceId) => hidden.has(String(traceId));
  const seesWholeAgent = isWithin(reach, { agent: turn.agent, environment: null });
  const copy: Turn = {
    ...turn,
    findings: turn.findings.map((finding) => findingWithin(finding, isHidden, seesWholeAgent)),
    steps: turn.steps.map((step) => {
      if (step.kind !== 'approval' || !isHidden(step.decidedIn)) return step;
      const { decidedIn: _elsewhere, ...own } = step;
      return { ...own, approver: null };
    }),
  };
  if (turn.conflicts) copy.conflicts = turn.conflicts.map((conflict) => conflictWithin(conflict, isHidden, turn));
  if (isHidden(turn.countedIn)) delete copy.countedIn;
  return copy;
}
