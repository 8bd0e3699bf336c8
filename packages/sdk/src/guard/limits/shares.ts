import type { Decision } from '../../policy/evaluate.ts';
import type { Facts } from '../../policy/facts.ts';
import type { Amount } from '../../policy/limits/amount.ts';
import { enforceLimits, exceeds, usesOf } from '../../policy/limits/apply-limits.ts';
import { type Claim, type Claims, claimsOf } from '../../policy/limits/claims.ts';
import { MAX_WINDOW_MS } from '../../policy/limits/limit-schema.ts';
import type { ShareClaim } from '../../policy/protocol.ts';
import type { Setup } from '../setup.ts';

/** What one call asks of the policy's limits, what the collector last said of them, and what the call holds. */
export class Shares {
  readonly facts: Facts;
  /** The id under which the collector holds them. */
  heldAs: string | undefined;
  readonly #setup: Setup;
  readonly #claimed: Claims;
  /** The limits that a person has let this call pass. */
  readonly #waived = new Set<string>();
  #answer: { used: Amount[] } | { failure: string } | undefined;

  constructor(setup: Setup, facts: Facts, claimed: Claims = claimsOf(setup.policy, facts)) {
    this.#setup = setup;
    this.facts = facts;
    this.#claimed = claimed;
  }

  get areNeeded(): boolean {
    return this.#claimed.claims.length > 0;
  }

  /** The limits that a person who approves the call now lets it pass. */
  get overrun(): string[] {
    const used = this.#answer && 'used' in this.#answer ? this.#answer.used : [];
    const over = this.#claimed.claims.filter((claim, index) => exceeds(claim, used[index] ?? '0'));
    return [...new Set([...this.#waived, ...over.map(({ id }) => id)])];
  }

  waive(ids: readonly string[]): void {
    for (const id of ids) this.#waived.add(id);
  }

  /** A share that is not bound by its limit is taken whatever has been used. */
  toClaims(isBound: boolean): ShareClaim[] {
    return this.#claimed.claims.map((claim) => ({
      account: claim.account,
      per: claim.per,
      holder: claim.holder,
      amount: claim.amount,
      max: isBound && !this.#isWaived(claim) ? claim.max : null,
      windowMs: Math.ceil(claim.windowMs ?? MAX_WINDOW_MS),
    }));
  }

  hear(answer: { used: Amount[] } | { failure: string }): void {
    this.#answer = answer;
    this.facts.context.limits = 'used' in answer ? usesOf(this.#claimed.claims, answer.used) : undefined;
  }

  /** Lays the limits over what the rules decided. Until the collector is asked, only those that cannot be evaluated. */
  over(ruled: Decision): Decision {
    const answer = this.#answer;
    const { claims, denial, open } = this.#claimed;
    if (claims.length === 0 && open.length === 0 && !denial) return ruled;
    if (answer && 'used' in answer) {
      const binding = claims.filter((claim) => !this.#isWaived(claim));
      const used = answer.used.filter((_, index) => binding.includes(claims[index] as Claim));
      return enforceLimits(ruled, { ...this.#claimed, claims: binding }, used);
    }
    const decision = enforceLimits(ruled, { ...this.#claimed, claims: [] }, []);
    const [first] = claims;
    if (!answer || !first || decision.outcome === 'deny') return decision;
    const reason = `The limit ${first.id} could not be checked: ${answer.failure}`;
    return { ...decision, outcome: 'deny', rule: first.id, reason, category: 'policy-error', message: undefined };
  }

  /** For a call that will not run. Safe to repeat. */
  release(): void {
    if (this.heldAs) this.#setup.outbox.release(this.heldAs);
    this.heldAs = undefined;
  }

  /** A ticket may be resumed under a later policy, in which the limit denies. */
  #isWaived({ id, outcome }: Claim): boolean {
    return outcome === 'escalate' && this.#waived.has(id);
  }
}
