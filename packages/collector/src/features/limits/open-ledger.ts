import type { Queries } from '../../store/database/database.ts';
import { addShares, sharesIn, sumOf, usedIn, type Window } from './ledger.ts';
import type { ShareRow } from './tables.ts';

/** The ledger during one batch of requests. It reads each window once, and writes all the new shares at the end. */
export class OpenLedger {
  readonly #trx: Queries;
  readonly #stored = new Map<string, bigint>();
  readonly #added = new Map<string, ShareRow[]>();

  constructor(trx: Queries) {
    this.#trx = trx;
  }

  async usedIn(window: Window): Promise<bigint> {
    const key = `${window.account} ${window.window_ms} ${window.at_ms}`;
    const stored = this.#stored.get(key) ?? (await usedIn(this.#trx, window));
    this.#stored.set(key, stored);
    return stored + sumOf(sharesIn(window, this.#added.get(window.account)));
  }

  add(shares: ShareRow[]): void {
    for (const share of shares) this.#added.set(share.account, [...(this.#added.get(share.account) ?? []), share]);
  }

  close(): Promise<void> {
    return addShares(this.#trx, [...this.#added.values()].flat());
  }
}
