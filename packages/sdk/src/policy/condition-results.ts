import type { Facts } from './facts.ts';
import type { Rule } from './policy.ts';
import { FactScope } from './scope.ts';

/** Whether each rule's condition holds for a stored check. Undefined where it is unknown or cannot be evaluated. */
export function conditionResults(rules: readonly Rule[], facts: Facts): (boolean | undefined)[] {
  const scope = new FactScope(facts, true);
  return rules.map(({ condition }) => {
    const result = condition ? condition.run(scope) : true;
    return typeof result === 'boolean' ? result : undefined;
  });
}
