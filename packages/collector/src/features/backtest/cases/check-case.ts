import { evaluate, type Policy } from '@navlog/sdk/policy';
import { factsOfCase, type PolicyCase } from './case-file.ts';

/** Why a policy fails a case, or undefined if it passes. */
export function checkCase(policy: Policy, given: PolicyCase, nowMs: number): string | undefined {
  // As a replay, so that a marker left in a saved case is unknown and never taken for the value.
  const decision = evaluate(policy, factsOfCase(given, nowMs), { replay: true });
  const expected = given.rule === undefined ? given.expect : `${given.expect} by ${given.rule}`;
  if (decision.outcome === 'undetermined') {
    const [pending] = decision.pending;
    const remedy = pending
      ? `Give the result of "${pending.call}" under functions`
      : 'Replace the marker with a made-up value';
    return `expected ${expected}. ${decision.reason}. ${remedy}`;
  }
  const outcome = decision.category === 'policy-error' ? 'error' : decision.outcome;
  if (outcome === given.expect && (given.rule ?? decision.rule) === decision.rule) return undefined;
  return `expected ${expected}, got ${outcome} by ${decision.rule}: ${decision.reason}`;
}
