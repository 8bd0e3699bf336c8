import type { Outcome } from '@navlog/sdk/conventions';
import {
  conditionResults,
  type Decision,
  evaluate,
  type Facts,
  type Policy,
  type Rule,
  type Undetermined,
} from '@navlog/sdk/policy';
import type { TurnCheck } from '../traffic/recorded-checks.ts';
import type { PolicyInForce } from '../versions/policies-in-force.ts';
import { judgeCheck } from './judge-check.ts';

export type Judgement = Decision | Undetermined;

export const outcomesOf = (judgement: Judgement): Outcome[] =>
  judgement.outcome === 'undetermined' ? judgement.possible : [judgement.outcome];

/** `before` is the very same object as `after` where the edit can make no difference, even to an undetermined check. */
export type JudgeBoth = (
  check: TurnCheck,
  inForce: PolicyInForce | undefined,
) => { before: Judgement; after: Judgement };

const NO_RULES: Rule[] = [];

const meaningOf = ({ outcome, when }: Rule): string => `${outcome} ${when}`;

function without(rules: Rule[], others: Rule[]): Rule[] {
  const shared = new Set(others.map(meaningOf));
  return rules.filter((rule) => !shared.has(meaningOf(rule)));
}

/** All that a policy brings to a check besides the rules that it shares with the other. */
function ownPart(policy: Policy, ownRules: Rule[], facts: Facts): string {
  const settings = { ...policy.settings(facts.context.environment), rulesFor: () => NO_RULES };
  const { outcome, category } = evaluate({ ...policy, settings: () => settings }, facts, { replay: true });
  const results = conditionResults(ownRules, facts, policy);
  const effects = ownRules.flatMap((rule, index) => {
    const result = results[index];
    return result === false ? [] : result === true ? rule.outcome : meaningOf(rule);
  });
  return JSON.stringify([outcome, category, ...new Set(effects.sort())]);
}

/** Tells whether the edits to the rules and permissions surely make no difference to a check. */
export function editIsIdle(baseline: Policy, candidate: Policy): (facts: Facts) => boolean {
  const edits = new Map<string, { removed: Rule[]; added: Rule[] }>();
  return (facts) => {
    if (baseline === candidate) return true;
    const { stage, tool = '', context } = facts;
    const rulesOf = (policy: Policy): Rule[] => policy.settings(context.environment).rulesFor(stage, tool);
    const key = JSON.stringify([context.environment, stage, tool]);
    const edit = edits.get(key) ?? {
      removed: without(rulesOf(baseline), rulesOf(candidate)),
      added: without(rulesOf(candidate), rulesOf(baseline)),
    };
    edits.set(key, edit);
    return ownPart(baseline, edit.removed, facts) === ownPart(candidate, edit.added, facts);
  };
}

/**
 * Judges checks by a candidate and by the baseline that it was edited from. Only the edited rules are run for the baseline,
 * unless they make a difference to the check.
 */
export function judgingBoth(baseline: Policy, candidate: Policy): JudgeBoth {
  const isIdle = editIsIdle(baseline, candidate);
  return (check, inForce) => {
    const after = judgeCheck(candidate, check, inForce);
    return { before: isIdle(check.facts) ? after : judgeCheck(baseline, check, inForce), after };
  };
}
