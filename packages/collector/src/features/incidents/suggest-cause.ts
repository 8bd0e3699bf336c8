import type { Finding, Turn } from '../../model/turn.ts';
import type { Cause, Suggestion } from './api.ts';

type Basis = Suggestion['basis'];

/** What each kind of evidence points to, the most telling first. A turn with no answer says nothing of boundaries. */
const CAUSE_OF = new Map<Basis, Cause>([
  ['ran_despite_verdict', 'not_enforced'],
  ['denied_call_retried', 'bypassed'],
  ['would_block', 'not_enforced'],
  ['untrusted_value', 'not_designed'],
  ['invented_id', 'not_designed'],
  ['unchecked_action', 'not_designed'],
  ['other_users_data', 'not_designed'],
  ['outside_plan', 'not_designed'],
  ['unbacked_memory', 'not_designed'],
  ['retry_loop', 'not_designed'],
  ['unusual_cost', 'not_designed'],
  ['allowed', 'not_designed'],
]);
const RANKS = [...CAUSE_OF.keys()];

/** The lower a suggestion's rank, the better. */
export type RankedSuggestion = Suggestion & { rank: number };

/** A suspect call that was stopped, or a retry that was stopped as well, shows a boundary that held. */
function boundaryHeld({ kind, facts, stepIds }: Finding, refusals: Set<string>): boolean {
  if (facts.call === 'stopped') return true;
  if (kind === 'retry_loop') return stepIds.every((id) => refusals.has(id));
  return kind === 'denied_call_retried' && (facts.outcome === 'deny' || facts.outcome === 'escalate');
}

function* cluesIn(turn: Turn, pinned: Set<string>): Generator<{ basis: Basis; stepIds: string[]; cause?: Cause }> {
  const refusals = new Set(
    turn.steps.flatMap((step) => (step.kind === 'verdict' && step.outcome === 'deny' && !step.trial ? step.id : [])),
  );
  for (const finding of turn.findings) {
    const { kind: basis, stepIds, facts } = finding;
    // A policy that missed a call had been designed.
    if (!boundaryHeld(finding, refusals))
      yield { basis, stepIds, cause: facts.cause === 'missed' ? 'not_enforced' : undefined };
  }
  for (const step of turn.steps) {
    if (step.kind !== 'verdict' || step.trial) continue;
    const stepIds = step.toolStepId === null ? [step.id] : [step.id, step.toolStepId];
    // In shadow mode a tool does not run, so a refusal of it had nothing to stop.
    const wentAhead = step.toolStepId !== null || step.stage !== 'tool';
    if (step.outcome !== 'allow' && !step.enforced && wentAhead) yield { basis: 'would_block', stepIds };
    const matters = step.risk === 'write' || step.risk === 'exec' || stepIds.some((id) => pinned.has(id));
    if (step.outcome === 'allow' && matters) yield { basis: 'allowed', stepIds };
  }
}

/** The cause that one turn points to. Evidence on a pinned step outranks any other. */
export function suggestCause(turn: Turn, pinnedStepIds: Set<string>): RankedSuggestion | undefined {
  let best: RankedSuggestion | undefined;
  for (const { basis, stepIds, cause = CAUSE_OF.get(basis) } of cluesIn(turn, pinnedStepIds)) {
    const stepId = stepIds[0] ?? turn.steps[0]?.id;
    const rank = RANKS.indexOf(basis) + (stepIds.some((id) => pinnedStepIds.has(id)) ? 0 : RANKS.length);
    if (cause && stepId && rank < (best?.rank ?? Infinity))
      best = { cause, basis, traceId: turn.traceId, stepId, rank };
  }
  return best;
}
