import { type Facts, fromUnits, type Limit, type Policy, type Rule, toUnits } from '@navlog/sdk/policy';
import type { VerdictStep } from '../../../model/step.ts';
import type { PolicyInForce } from '../versions/policies-in-force.ts';
import { readsCalls, readsOrigins } from './history-needs.ts';

/**
 * What a recorded verdict proves of the conditions in the policy that gave it. Rules are tried in a fixed order, so the
 * one that it names held and all before that did not. Where a default decided, none held.
 */
function provenConditions(
  inForce: Policy,
  { stage, tool, context }: Facts,
  verdict: VerdictStep,
): Map<string, boolean> {
  const proven = new Map<string, boolean>();
  if (verdict.category === 'policy-error') return proven;
  const { rulesFor, limits } = inForce.settings(context.environment);
  const rules = rulesFor(stage, tool ?? '');
  if (limits.some(({ id }) => id === verdict.rule)) {
    // A limit is named only where no rule that is as strict held.
    for (const { when, outcome } of rules)
      if (when !== undefined && (outcome === 'deny' || outcome === verdict.outcome)) proven.set(when, false);
    return proven;
  }
  const named = rules.find(({ id, outcome }) => id === verdict.rule && outcome === verdict.outcome);
  if (!named && verdict.rule !== (stage === 'tool' ? `risk-${verdict.risk}` : 'no-match')) return proven;
  for (const rule of rules) {
    if (rule.when !== undefined) proven.set(rule.when, rule === named);
    if (rule === named) break;
  }
  return proven;
}

/**
 * The candidate, for one check, with each condition that it shares with the policy in force replaced by the result that
 * it had then. The guard saw what redaction has since hidden, so a rule that was not edited need not be undetermined.
 */
export function withHindsight(
  candidate: Policy,
  inForce: PolicyInForce,
  facts: Facts,
  verdict: VerdictStep,
  hasOtherCalls: boolean,
): Policy {
  const proven = provenConditions(inForce.policy, facts, verdict);
  const settings = candidate.settings(facts.context.environment);
  const written = settings.rulesFor(facts.stage, facts.tool ?? '');
  function resultOf(rule: Rule): boolean | undefined {
    const { id, when } = rule;
    if (when === undefined || proven.size === 0) return undefined;
    if ((hasOtherCalls && readsCalls(rule)) || (candidate.marks !== inForce.policy.marks && readsOrigins(rule)))
      return undefined;
    if (proven.has(when)) return proven.get(when);
    const stored = inForce.asStored(when);
    const held = proven.get(stored);
    if (!held || id === verdict.rule) return held;
    // Two spellings of a number share a marker, and the verdict speaks for one of them only.
    const hasTwin = written.some(
      (other) => other.when && other.when !== when && inForce.asStored(other.when) === stored,
    );
    return hasTwin ? undefined : held;
  }
  const rules = written.flatMap((rule) => {
    const held = resultOf(rule);
    if (held === undefined) return rule;
    return held ? { ...rule, condition: undefined } : [];
  });
  return { ...candidate, settings: () => ({ ...settings, rulesFor: () => rules }) };
}

/** The same for limits: a verdict lists those that covered its call, each with the amount. */
export function limitsWithHindsight(
  candidate: Policy,
  inForce: PolicyInForce,
  { context, partial }: Facts,
  verdict: VerdictStep,
): Policy {
  // A guard may deny a call before it looks at limits. Otherwise it lists none only where none covered the call.
  const uses = context.limits ?? (partial || verdict.outcome === 'deny' ? undefined : []);
  if (!uses) return candidate;
  const settings = candidate.settings(context.environment);
  const then = inForce.policy.settings(context.environment).limits;
  const limits = settings.limits.flatMap((limit): Limit | [] => {
    const { id, when, sum, tool, condition } = limit;
    const old = then.find((each) => each.id === id);
    const isSame = old && old.when === (when && inForce.asStored(when)) && String(old.tool) === String(tool);
    if (!isSame || condition?.history.size) return limit;
    const use = uses.find((each) => each.id === id);
    if (!use) return [];
    const amountOf = old.sum === sum && use.amount >= 0 ? () => fromUnits(toUnits(String(use.amount))) : limit.amountOf;
    return { ...limit, condition: undefined, amountOf };
  });
  return { ...candidate, settings: () => ({ ...settings, limits }) };
}
