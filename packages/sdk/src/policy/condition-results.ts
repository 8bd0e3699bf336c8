import type { Facts } from './facts.ts';
import type { Policy, Rule } from './policy.ts';
import { FactScope } from './scope.ts';

/**
 * Whether each rule's condition holds for a stored check. Undefined where it is unknown or cannot be evaluated.
 * `policy` says which sources are untrusted. Without it, their own marks do.
 */
export function conditionResults(rules: readonly Rule[], facts: Facts, policy?: Policy): (boolean | undefined)[] {
  const scope = new FactScope(facts, policy, { replay: true });
  return rules.map(({ condition }) => {
    const result = condition ? condition.run(scope) : true;
    return typeof result === 'boolean' ? result : undefined;
  });
}
