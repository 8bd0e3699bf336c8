import { evaluate, type Facts, type Policy } from '@navlog/sdk/policy';
import { outcomesOf } from '../compare/judge-both.ts';

export interface Threshold {
  max: number;
  outcome: 'deny' | 'escalate';
}

const NUMBER = /(?<![\w.])\d+(?:\.\d+)?(?![\w.])/g;
const MAX_TRIED = 50;
/** Less than any coin. */
const A_LITTLE = 1e-4;

function withAmount(value: unknown, [key, ...rest]: string[], amount: number): unknown {
  if (key === undefined) return typeof value === 'string' ? String(amount) : amount;
  const map = value as Record<string, unknown>;
  return { ...map, [key]: withAmount(map[key], rest, amount) };
}

/** The least number in a policy's conditions above which it would have stopped this call, had that alone been larger. */
export function thresholdOf(policy: Policy, facts: Facts, keys: string[], amount: number): Threshold | undefined {
  const judge = (tried: number) =>
    evaluate(policy, { ...facts, args: withAmount(facts.args, keys, tried) }, { replay: true });
  const rules = policy.settings(facts.context.environment).rulesFor('tool', facts.tool ?? '');
  const numbers = new Set(rules.flatMap(({ when }) => when?.match(NUMBER) ?? []).map(Number));
  const above = [...numbers].filter((number) => number >= amount).sort((a, b) => a - b);
  // What a rule that the record cannot settle says of this call is no matter here.
  const stops = (tried: number): Threshold['outcome'] | undefined => {
    const decision = judge(tried);
    const outcomes = outcomesOf(decision);
    if (outcomes.includes('allow') || decision.category === 'policy-error') return undefined;
    return outcomes.includes('escalate') ? 'escalate' : 'deny';
  };
  if (stops(amount)) return undefined;
  for (const max of above.slice(0, MAX_TRIED)) {
    const outcome = stops(max + A_LITTLE);
    if (outcome) return { max, outcome };
  }
  return undefined;
}
