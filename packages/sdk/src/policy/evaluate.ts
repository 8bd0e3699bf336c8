import type { Outcome, Risk } from '../conventions.ts';
import { Fault, type PendingCall, type Unknown } from './cel/value.ts';
import { checkPermission } from './check-permission.ts';
import { STRICTNESS } from './compile-settings.ts';
import type { EvaluateOptions } from './evaluate-options.ts';
import type { Facts } from './facts.ts';
import type { Policy, Rule } from './policy.ts';
import type { Mode, Wording } from './schema.ts';
import { FactScope } from './scope.ts';

export interface Decision {
  outcome: Outcome;
  /** A rule's id, or a built-in one such as `unknown-tool` or `risk-write`. */
  rule: string;
  reason: string;
  category?: string | undefined;
  message?: Wording | undefined;
  risk: Risk | undefined;
  /** The mode in the facts' environment. It changes what the guard does with an outcome, and never the outcome. */
  mode: Mode;
  /** Results that the facts lack. Here they could change the rule that is named, but not the outcome. */
  pending: PendingCall[];
}

export interface Undetermined extends Omit<Decision, 'outcome'> {
  outcome: 'undetermined';
  /** The outcomes that the missing values could lead to. */
  possible: Outcome[];
}

export type Finding = Pick<Decision, 'outcome' | 'rule' | 'reason' | 'category' | 'message'>;

/**
 * Judges one call or text: role permission, then rules, then the risk default. It is pure: time and the results of
 * application functions are among the facts. Where it lacks a result that matters it answers `undetermined` and names
 * the call in `pending`; the guard then makes the call and asks again, and a back-test reports it.
 * Limits need their totals, so they are a step of their own: see `claimsOf` and `applyLimits`.
 */
export function evaluate(policy: Policy, facts: Facts, options: EvaluateOptions = {}): Decision | Undetermined {
  const { stage, tool: name = '', context } = facts;
  const { mode, risk: defaults, rulesFor } = policy.settings(context.environment);
  let risk: Risk | undefined;
  const decide = (finding: Finding, pending: PendingCall[] = []): Decision => ({ ...finding, risk, mode, pending });

  if (stage === 'tool') {
    const tool = policy.tool(name, context.risk);
    if (!tool) {
      const reason = `The policy does not list the tool ${name}`;
      return decide({ outcome: 'deny', rule: 'unknown-tool', reason, category: 'permission' });
    }
    risk = tool.risk;
    const refusal = checkPermission(policy, name, tool, context.role ?? '', context.time);
    if (refusal) return decide({ outcome: 'deny', ...refusal, category: 'permission' });
  }

  const scope = new FactScope(facts, policy, options);
  const open: { rule: Rule; gap: Unknown }[] = [];
  let matched: Rule | undefined;
  // A match that is short of a deny does not end the search, since a later rule that cannot be evaluated denies.
  for (const rule of rulesFor(stage, name)) {
    const result = rule.condition ? rule.condition.run(scope) : true;
    if (result === false) continue;
    if (result instanceof Fault) {
      const reason = `The rule ${rule.id} could not be evaluated: ${result.why}`;
      return decide({ outcome: 'deny', rule: rule.id, reason, category: 'policy-error' });
    }
    if (result !== true) open.push({ rule, gap: result as Unknown });
    else if (rule.outcome === 'deny') return decide(findingOf(rule));
    else matched ??= rule;
  }

  const finding = matched ? findingOf(matched) : defaultFinding(risk, defaults);
  if (open.length === 0) return decide(finding);

  const pending = open.flatMap(({ gap }) => gap.pending ?? []);
  const couldChange = open.flatMap(({ rule, gap }) => {
    const prevails = !matched || STRICTNESS[rule.outcome] > STRICTNESS[matched.outcome];
    const outcomes: Outcome[] = [prevails ? rule.outcome : finding.outcome, gap.mayFault ? 'deny' : finding.outcome];
    return outcomes.filter((outcome) => outcome !== finding.outcome).map((outcome) => ({ rule, gap, outcome }));
  });
  const [first] = couldChange;
  if (!first) return decide(finding, pending);
  return {
    outcome: 'undetermined',
    possible: [...new Set([finding.outcome, ...couldChange.map(({ outcome }) => outcome)])],
    rule: first.rule.id,
    reason: `The rule ${first.rule.id} is undetermined: ${first.gap.why}`,
    risk,
    mode,
    pending,
  };
}

function findingOf({ outcome, id, reason, when, category, message }: Rule): Finding {
  return { outcome, rule: id, reason: reason ?? when ?? 'The rule has no condition', category, message };
}

function defaultFinding(risk: Risk | undefined, defaults: Record<Risk, Outcome>): Finding {
  if (!risk) return { outcome: 'allow', rule: 'no-match', reason: 'No rule matched' };
  return {
    outcome: defaults[risk],
    rule: `risk-${risk}`,
    reason: `No rule matched, so the default for ${risk} applies`,
  };
}
