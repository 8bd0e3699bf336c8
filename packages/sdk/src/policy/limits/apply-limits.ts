import type { Outcome } from '../../conventions.ts';
import { STRICTNESS } from '../compile-settings.ts';
import type { Decision, Finding, Undetermined } from '../evaluate.ts';
import type { LimitUse } from '../facts.ts';
import { type Amount, toUnits } from './amount.ts';
import type { Claim, Claims, OpenClaim } from './claims.ts';
import { overrunFinding } from './overrun-finding.ts';

/** A total to which calls of unknown amount may have added. With no `most`, it has no bound. */
export interface UnsureTotal {
  least: Amount;
  most: Amount | undefined;
}

interface Doubt {
  id: string;
  outcomes: Outcome[];
  why: string;
}

const UNSURE_AMOUNTS = 'it needs the amounts of earlier calls, which are not all known';
const UNSURE_CALLS =
  'it needs to know whether an earlier call would have counted, such as one that now goes to a person';

/** Whether a share would take a total past its limit. To reach it exactly is fine. */
export const exceeds = ({ amount, max }: Pick<Claim, 'amount' | 'max'>, used: Amount): boolean =>
  toUnits(used) + toUnits(amount) > toUnits(max);

/** For the verdict's context. `used` has the total before this call for each claim, in their order. */
export function usesOf(claims: readonly Claim[], used: readonly Amount[]): LimitUse[] {
  return claims.map(({ id, per, windowMs, max, amount }, index) => ({
    id,
    per,
    windowMs,
    max: Number(max),
    used: Number(used[index]),
    amount: Number(amount),
  }));
}

function boundsOf(total: Amount | UnsureTotal | undefined): UnsureTotal {
  return typeof total === 'string' ? { least: total, most: total } : (total ?? { least: '0', most: undefined });
}

/** Whether a limit covers a call is no matter while the call would fit. */
function doubtOf({ limit: { id, max, outcome }, amount, mayFault, why }: OpenClaim, { most }: UnsureTotal): Doubt {
  const fits = amount !== undefined && most !== undefined && !exceeds({ amount, max }, most);
  const outcomes: Outcome[] = fits ? [] : [outcome];
  return { id, outcomes: mayFault ? [...outcomes, 'deny'] : outcomes, why };
}

const stricter = (one: Outcome, other: Outcome): Outcome => (STRICTNESS[other] > STRICTNESS[one] ? other : one);

/**
 * Lays the limits over what the rules decided. The strictest outcome wins, so a limit never loosens one.
 * `used` has the total before this call for each of `claimed.claims`, in their order, and then for each open claim.
 */
export function applyLimits(
  decision: Decision | Undetermined,
  claimed: Claims,
  used: readonly (Amount | UnsureTotal | undefined)[],
): Decision | Undetermined {
  let finding = claimed.denial;
  const doubts = claimed.open.map((open, index) => doubtOf(open, boundsOf(used[claimed.claims.length + index])));
  for (const [index, claim] of claimed.claims.entries()) {
    const { least, most } = boundsOf(used[index]);
    if (exceeds(claim, least)) {
      if (!finding || STRICTNESS[claim.outcome] > STRICTNESS[finding.outcome]) finding = overrunFinding(claim, least);
    } else if (most === undefined || exceeds(claim, most)) {
      doubts.push({ id: claim.id, outcomes: [claim.outcome], why: most === undefined ? UNSURE_AMOUNTS : UNSURE_CALLS });
    }
  }
  return withDoubts(finding ? withFinding(decision, finding) : decision, doubts);
}

function withFinding(decision: Decision | Undetermined, finding: Finding): Decision | Undetermined {
  const { risk, mode, pending } = decision;
  if (decision.outcome === 'undetermined') {
    const possible = [...new Set(decision.possible.map((outcome) => stricter(outcome, finding.outcome)))];
    return possible.length > 1 ? { ...decision, possible } : { ...finding, risk, mode, pending };
  }
  // An approver learns more from a limit than from the default for a risk.
  const tellsMore = decision.outcome === 'escalate' && decision.rule === `risk-${risk}`;
  const prevails = tellsMore || STRICTNESS[finding.outcome] > STRICTNESS[decision.outcome];
  return prevails ? { ...finding, risk, mode, pending } : decision;
}

function withDoubts(decision: Decision | Undetermined, doubts: Doubt[]): Decision | Undetermined {
  const known = decision.outcome === 'undetermined' ? decision.possible : [decision.outcome];
  const addedBy = ({ outcomes }: Doubt): Outcome[] =>
    outcomes.filter((outcome) => known.some((each) => STRICTNESS[outcome] > STRICTNESS[each]));
  const first = doubts.find((doubt) => addedBy(doubt).length > 0);
  if (!first) return decision;
  const possible = [...new Set([...known, ...doubts.flatMap(addedBy)])];
  if (decision.outcome === 'undetermined') return { ...decision, possible };
  const { risk, mode, pending } = decision;
  const reason = `The limit ${first.id} is undetermined: ${first.why}`;
  return { outcome: 'undetermined', possible, rule: first.id, reason, risk, mode, pending };
}

/** `applyLimits` for the guard, where what cannot be determined denies. */
export function enforceLimits(decision: Decision, claimed: Claims, used: readonly Amount[]): Decision {
  const { outcome, rule, reason, category, message, risk, mode, pending } = applyLimits(decision, claimed, used);
  const common = { rule, reason, risk, mode, pending };
  return outcome === 'undetermined'
    ? { ...common, outcome: 'deny', category: 'policy-error' }
    : { ...common, outcome, category, message };
}
