// A policy on trial sees what the one in force sees. It stops nothing, and no call waits for it.
import { STRICTNESS } from '../policy/compile-settings.ts';
import type { Decision } from '../policy/evaluate.ts';
import type { Facts, VerdictContext } from '../policy/facts.ts';
import { enforceLimits } from '../policy/limits/apply-limits.ts';
import { type Claim, claimsOf } from '../policy/limits/claims.ts';
import { recordedTotal } from '../policy/replay-verdict.ts';
import type { Verdict } from '../record/api/verdict.ts';
import { andThen, isPromise, type MaybePromise } from '../support/maybe-promise.ts';
import { kindOf, warnOnce } from '../warn.ts';
import { judge } from './judge.ts';
import { reserve } from './limits/reserve.ts';
import { Shares } from './limits/shares.ts';
import type { Setup } from './setup.ts';
import { recordDecision } from './verdicts.ts';

/** Counted apart, so that a trial uses up nothing of a limit that is in force under the same id. */
function apart(claim: Claim): Claim {
  const [environment, id, ...rest] = JSON.parse(claim.account);
  return { ...claim, account: JSON.stringify([environment, `${id} (trial)`, ...rest]) };
}

/** A total that the policy in force has just been told serves the trial too. The trial counts any other by itself. */
function withLimits(
  trial: Setup,
  facts: Facts,
  ruled: Decision,
  told: VerdictContext,
  runs: boolean,
): MaybePromise<Decision> {
  const claimed = claimsOf(trial.policy, facts);
  const own = claimed.claims.filter((claim) => recordedTotal(claim, told) === undefined);
  const shares = new Shares(trial, facts, { ...claimed, claims: own.map(apart) });
  const asked = own.length > 0 ? reserve(trial, [shares], runs ? 'count' : 'look') : undefined;
  return andThen(asked, () => {
    const totals = claimed.claims.map(
      (claim) => recordedTotal(claim, own.includes(claim) ? facts.context : told) ?? '0',
    );
    return enforceLimits(ruled, claimed, totals);
  });
}

/** Records a would-block where the trial is stricter than `inForce`, which has been recorded. It never throws. */
export function tryOut(setup: Setup, given: Facts, inForce: Decision, details: Partial<Verdict>): void {
  if (!setup.trial || inForce.outcome === 'deny') return;
  const trial: Setup = { ...setup, ...setup.trial, halts: [] };
  const facts = { ...given, context: { ...given.context, history: undefined, limits: undefined } };
  const runs = inForce.outcome === 'allow' || inForce.mode !== 'enforce';
  const complain = (error: unknown): void =>
    warnOnce('trial', `The policy on trial could not judge a call (${kindOf(error)}). The agent runs on.`);
  try {
    const ruled = judge(trial, facts);
    const judged = andThen(ruled, (decision) => withLimits(trial, facts, decision, given.context, runs));
    const recorded = andThen(judged, (decision) => {
      if (STRICTNESS[decision.outcome] > STRICTNESS[inForce.outcome])
        recordDecision(trial, facts, decision, { ...details, enforced: false, trial: true });
    });
    if (!isPromise(recorded)) return;
    const done: Promise<unknown> = recorded.catch(complain).finally(() => setup.trying.delete(done));
    setup.trying.add(done);
  } catch (error) {
    complain(error);
  }
}
