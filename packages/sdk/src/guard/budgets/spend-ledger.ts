import { createHash, randomUUID } from 'node:crypto';
import { AGENT_ROUTES, MAX_SPEND_ENTRIES, SPEND_SYNC_MS, spendTotalsSchema } from '../../policy/protocol.ts';
import { warnOnce } from '../../warn.ts';
import type { CollectorClient, CollectorRequest } from '../collector-client.ts';

const SYNC_TIMEOUT_MS = 2_000;
const MAX_ACCOUNTS = 50_000;

export type Amounts = Record<string, number>;

/** What a session or a day has cost. */
export interface Account {
  scope: 'session' | 'day';
  key: string;
  reporterId: string;
  own: Amounts;
  others: Amounts;
  syncedAtMs: number;
}

/** Counts spend at once in this process, and swaps it with other processes through the collector. */
export class SpendLedger {
  readonly #client: CollectorClient;
  readonly #accounts = new Map<string, Account>();
  /** Accounts with spend to report, or whose figure is wanted. */
  readonly #due = new Set<Account>();
  /** Accounts that running turns draw on, and how many each. */
  readonly #watched = new Map<Account, number>();
  readonly #stopSendingAtExit: () => void;
  /** Accounts of the exchange that is under way. */
  #inFlight: Account[] = [];
  #reporterId = randomUUID();
  #syncing: Promise<void> = Promise.resolve();
  #queued = false;
  #timer: NodeJS.Timeout | undefined;
  #reachable = true;

  constructor(client: CollectorClient) {
    this.#client = client;
    this.#stopSendingAtExit = client.sendAtExit('what was spent', () => {
      const unsure = [...new Set([...this.#inFlight, ...this.#due])];
      return batchesOf(unsure.filter(({ own }) => Object.keys(own).length > 0)).map(reportOf);
    });
  }

  account(scope: Account['scope'], name: string): Account {
    const id = `${scope} ${name}`;
    const account = this.#accounts.get(id) ?? this.#open(scope, id);
    this.#accounts.delete(id);
    this.#accounts.set(id, account);
    return account;
  }

  add(account: Account, currency: string, amount: number): void {
    account.own[currency] = (account.own[currency] ?? 0) + amount;
    this.#due.add(account);
    this.#keepSyncing();
  }

  /** Keeps the account's figure fresh until the returned function is called. */
  watch(account: Account): () => void {
    this.#watched.set(account, (this.#watched.get(account) ?? 0) + 1);
    this.#keepSyncing();
    return () => {
      const count = (this.#watched.get(account) ?? 0) - 1;
      if (count > 0) this.#watched.set(account, count);
      else this.#watched.delete(account);
      // The process may be about to be frozen.
      if (this.#due.has(account) && this.#reachable) void this.sync();
    };
  }

  /** A promise only when a figure is stale and the collector was there when last asked. */
  refresh(accounts: Account[], maxAgeMs = SPEND_SYNC_MS): Promise<void> | undefined {
    const stale = accounts.filter(({ syncedAtMs }) => performance.now() - syncedAtMs > maxAgeMs);
    for (const account of stale) this.#due.add(account);
    return stale.length > 0 && this.#reachable ? this.sync() : undefined;
  }

  /** One request at a time. All who ask while one is under way share the next. */
  sync(): Promise<void> {
    if (!this.#queued) this.#syncing = this.#syncing.then(() => this.#exchange());
    this.#queued = true;
    return this.#syncing;
  }

  close(): void {
    this.#stopSyncing();
    this.#stopSendingAtExit();
  }

  #stopSyncing(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #open(scope: Account['scope'], id: string): Account {
    if (this.#accounts.size >= MAX_ACCOUNTS) {
      // Under a new id, what was spent on a forgotten account comes back as another process's spend.
      this.#reporterId = randomUUID();
      for (const oldId of [...this.#accounts.keys()].slice(0, MAX_ACCOUNTS / 2)) this.#accounts.delete(oldId);
    }
    const key = createHash('sha256').update(id).digest('base64url');
    return { scope, key, reporterId: this.#reporterId, own: {}, others: {}, syncedAtMs: Number.NEGATIVE_INFINITY };
  }

  #keepSyncing(): void {
    this.#timer ??= setInterval(() => {
      for (const account of this.#watched.keys()) this.#due.add(account);
      if (this.#due.size > 0) void this.sync();
      else this.#stopSyncing();
    }, SPEND_SYNC_MS).unref();
  }

  async #exchange(): Promise<void> {
    this.#queued = false;
    const due = [...this.#due];
    this.#due.clear();
    this.#inFlight = due;
    try {
      for (const batch of batchesOf(due)) await this.#report(batch);
    } catch (error) {
      this.#reachable = false;
      for (const account of due.slice(-MAX_ACCOUNTS)) this.#due.add(account);
      const cause = (error as Error).message;
      warnOnce('spend', `Session and day budgets miss what other processes spend for now: ${cause}.`);
    }
    this.#inFlight = [];
  }

  async #report(accounts: Account[]): Promise<void> {
    const { others } = await this.#client.send(reportOf(accounts), spendTotalsSchema);
    this.#reachable = true;
    for (const [index, account] of accounts.entries()) {
      account.others = others[index] ?? account.others;
      account.syncedAtMs = performance.now();
    }
  }
}

/** A report speaks for one reporter, and has a limit on its length. */
function batchesOf(accounts: Account[]): Account[][] {
  const batches: Account[][] = [];
  for (const group of Map.groupBy(accounts, ({ reporterId }) => reporterId).values()) {
    while (group.length > 0) batches.push(group.splice(0, MAX_SPEND_ENTRIES));
  }
  return batches;
}

function reportOf(batch: Account[]): CollectorRequest {
  const entries = batch.map(({ scope, key, own }) => ({ scope, key, spent: own }));
  const body = { reporterId: batch[0]?.reporterId, entries };
  return { method: 'POST', path: AGENT_ROUTES.syncSpend, body, timeoutMs: SYNC_TIMEOUT_MS };
}
