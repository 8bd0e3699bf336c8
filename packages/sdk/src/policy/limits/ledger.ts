import { type Amount, fromUnits, toUnits } from './amount.ts';
import type { UnsureTotal } from './apply-limits.ts';
import { askedOf, type Claims } from './claims.ts';
import { MAX_WINDOW_MS } from './limit-schema.ts';

/** Units that were surely taken, units that may have been, and a count of shares of any size. */
interface Taken {
  sure: bigint;
  unsure: bigint;
  unbounded: number;
}

class Account {
  readonly #total: Taken = { sure: 0n, unsure: 0n, unbounded: 0 };
  #shares: (Taken & { endsMs: number })[] = [];
  #ended = 0;

  add(endsMs: number, share: Taken): void {
    this.#shares.push({ ...share, endsMs });
    this.#count(share, 1);
  }

  at(nowMs: number): Taken {
    for (let share = this.#shares[this.#ended]; share && share.endsMs <= nowMs; share = this.#shares[++this.#ended])
      this.#count(share, -1);
    if (this.#ended > this.#shares.length / 2) [this.#shares, this.#ended] = [this.#shares.slice(this.#ended), 0];
    return this.#total;
  }

  isSpentAt(nowMs: number): boolean {
    return this.#shares.slice(-1).every(({ endsMs }) => endsMs <= nowMs);
  }

  #count({ sure, unsure, unbounded }: Taken, sign: 1 | -1): void {
    this.#total.sure += BigInt(sign) * sure;
    this.#total.unsure += BigInt(sign) * unsure;
    this.#total.unbounded += sign * unbounded;
  }
}

/**
 * The totals of one policy's limits, in memory, for calls that are given in time order. A share counts until its window has passed.
 *
 *     const decision = applyLimits(evaluate(policy, facts), claimed, ledger.used(claimed, atMs));
 *     if (decision.outcome === 'allow') ledger.add(claimed, atMs);
 */
export class Ledger {
  readonly #accounts = new Map<string, Account>();
  /** By limit: shares that may be anyone's. */
  readonly #unowned = new Map<string, Account>();
  #sweepAtSize = 0;

  /** The total so far for each claim, and then for each open one. */
  used(claimed: Claims, atMs: number): (Amount | UnsureTotal)[] {
    return askedOf(claimed).map(({ account, id }) => {
      if (account === undefined) return { least: '0', most: undefined };
      const [own, unowned] = [this.#accounts.get(account)?.at(atMs), this.#unowned.get(id)?.at(atMs)];
      const sure = own?.sure ?? 0n;
      const unsure = (own?.unsure ?? 0n) + (unowned?.unsure ?? 0n);
      if (own?.unbounded || unowned?.unbounded) return { least: fromUnits(sure), most: undefined };
      return unsure === 0n ? fromUnits(sure) : { least: fromUnits(sure), most: fromUnits(sure + unsure) };
    });
  }

  /** Counts a call that ran. With `maybe`, it is not known whether it would have. */
  add({ claims, open }: Claims, atMs: number, { maybe = false }: { maybe?: boolean } = {}): void {
    this.#sweep(atMs);
    const take = (book: Map<string, Account>, key: string, windowMs: number | null, share: Partial<Taken>): void => {
      const account = book.get(key) ?? new Account();
      book.set(key, account);
      account.add(atMs + (windowMs ?? MAX_WINDOW_MS), { sure: 0n, unsure: 0n, unbounded: 0, ...share });
    };
    for (const { account, windowMs, amount } of claims)
      take(this.#accounts, account, windowMs, { [maybe ? 'unsure' : 'sure']: toUnits(amount) });
    for (const { limit, account, amount } of open) {
      const share = amount === undefined ? { unbounded: 1 } : { unsure: toUnits(amount) };
      take(account === undefined ? this.#unowned : this.#accounts, account ?? limit.id, limit.windowMs, share);
    }
  }

  /** Forgets the accounts whose shares have all ended, each time that their number has doubled. */
  #sweep(nowMs: number): void {
    if (this.#accounts.size <= this.#sweepAtSize) return;
    for (const [key, account] of this.#accounts) if (account.isSpentAt(nowMs)) this.#accounts.delete(key);
    this.#sweepAtSize = 2 * this.#accounts.size;
  }
}
