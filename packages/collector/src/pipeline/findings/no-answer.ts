import type { PlanStep } from '../../model/step.ts';
import type { Finding } from '../../model/turn.ts';
import { CODING_AGENTS } from '../dialects/coding/agents/agents.ts';
import type { TurnView } from './turn-view.ts';

/** The user asked, the turn is over, and nothing was said back. */
export function noAnswer({ turn, verdicts, clues }: TurnView): Finding[] {
  if (turn.answer !== null || turn.input === null) return [];
  if (turn.status !== 'completed' && turn.status !== 'failed') return [];
  if (turn.status === 'completed' && clues.isRelayed) return [];
  // A coding agent may not export its answers, and ends without one when a person turns a call down.
  if (turn.status === 'completed' && CODING_AGENTS.some(({ name }) => name === turn.agent)) return [];
  // A run that paused for a person gives its answer in the turn that resumed it.
  if (turn.steps.some((step) => step.kind === 'approval' && step.decidedIn)) return [];
  // So does one that ends by leaving its calls to the application.
  const plan = turn.steps.findLast((step) => step.kind === 'plan');
  const isLeft = ({ status, settledBy }: PlanStep['items'][number]): boolean =>
    status === 'untracked' || (settledBy === null && (status === 'done' || status === 'failed'));
  if (turn.status === 'completed' && plan?.inferred && plan.items.some(isLeft)) return [];
  // A resumed graph may only act on the decision.
  if (turn.usage.modelCalls === 0 && turn.steps.some(({ kind, inferred }) => kind === 'approval' && inferred))
    return [];
  // A guardrail that stops the request or the reply is the intended end of a turn.
  if (
    verdicts.some(
      ({ outcome, enforced, tool, stage }) => outcome !== 'allow' && enforced && !tool && stage !== 'budget',
    )
  )
    return [];
  // Bare model calls that end by asking for a tool go on in another trace.
  const goesOn =
    turn.status === 'completed' &&
    turn.steps.every(({ kind, inferred }) => inferred || kind === 'model' || kind === 'retrieval' || kind === 'other');
  const last = turn.steps.findLast(({ kind }) => kind !== 'other');
  return last && !goesOn ? [{ kind: 'no_answer', stepIds: [last.id], facts: {} }] : [];
}
