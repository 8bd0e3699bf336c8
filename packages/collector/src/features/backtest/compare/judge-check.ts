import { OUTCOMES } from '@navlog/sdk/conventions';
import { type Decision, evaluate, type Policy, type Undetermined } from '@navlog/sdk/policy';
import type { TurnCheck } from '../traffic/recorded-checks.ts';
import type { PolicyInForce } from '../versions/policies-in-force.ts';
import { withHindsight } from './with-hindsight.ts';

const REPLAY = { replay: true };

/**
 * What a candidate's rules say of a recorded check. `inForce` is the policy that gave its verdict, where that is known.
 * With `hasOtherCalls`, the earlier calls in the facts are not those that the guard saw.
 */
export function judgeCheck(
  candidate: Policy,
  { facts, verdict }: TurnCheck,
  inForce: PolicyInForce | undefined,
  hasOtherCalls = false,
): Decision | Undetermined {
  const plain = evaluate(candidate, facts, REPLAY);
  if (!verdict || !inForce) return plain;
  const decision =
    plain.outcome === 'undetermined'
      ? evaluate(withHindsight(candidate, inForce, facts, verdict, hasOtherCalls), facts, REPLAY)
      : plain;
  if (!facts.partial || hasOtherCalls || decision.outcome === verdict.outcome) return decision;

  // Facts that were pieced together are wrong if even the policy in force now makes something else of them.
  const { outcome } = evaluate(inForce.policy, facts, REPLAY);
  if (outcome === verdict.outcome || outcome === 'undetermined') return decision;
  const reason = 'The record lacks something that the guard saw, such as the role';
  return { ...decision, outcome: 'undetermined', possible: [...OUTCOMES], reason, category: undefined };
}
