import { randomUUID } from 'node:crypto';
import { type CollectorClient, CollectorError } from '../guard/collector-client.ts';
import {
  AGENT_ROUTES,
  type BookmarkClaim,
  type BookmarkReport,
  bookmarkNewsSchema,
  type ClaimedBookmark,
  GATEWAY_PULSE_MS,
  MAX_BOOKMARKS,
} from '../policy/protocol.ts';
import { warnOnce } from '../warn.ts';

/** A gateway with no peers reports only for the sake of its successor. */
const ALONE_DELAY_MS = 50;
const RETRY_MS = 1_000;
const TIMEOUT_MS = 2_000;
const MAX_UNSENT = 20_000;

type Lists = Pick<BookmarkReport, 'left' | 'used' | 'heard' | 'ending'>;
/** One entry of a report. */
export type Change = { [Name in keyof Lists]?: Lists[Name][number] };
/** Null when the collector has none, and undefined when it did not answer. */
export type Claimed = ClaimedBookmark | null | undefined;

/** Tells the collector of this gateway's bookmarks, and asks it for those of others. One report is under way at a time. */
export class BookmarkExchange {
  hasPeers = false;
  /** While false, no request waits for the collector. */
  isReachable = true;
  readonly #client: Pick<CollectorClient, 'send'>;
  readonly #from: Pick<BookmarkReport, 'gateway' | 'group'>;
  readonly #onTaken: (id: string) => void;
  readonly #pulse = setInterval(() => void this.sync(), GATEWAY_PULSE_MS).unref();
  readonly #changes: Change[] = [];
  readonly #claims: Array<{ claim: BookmarkClaim; answer(claimed: Claimed): void }> = [];
  #syncing: Promise<void> = Promise.resolve();
  #isQueued = false;
  #isFirst = true;
  #isLeaving = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(client: Pick<CollectorClient, 'send'>, group: string, onTaken: (id: string) => void) {
    this.#client = client;
    this.#from = { gateway: randomUUID(), group };
    this.#onTaken = onTaken;
  }

  /** Whether the next request of a conversation may reach another gateway, which could then find it. */
  get isShared(): boolean {
    return this.hasPeers && this.isReachable;
  }

  tell(change: Change): void {
    this.#changes.push(change);
    this.#syncSoon();
  }

  claim(asked: Omit<BookmarkClaim, 'id'>): Promise<Claimed> {
    return new Promise((answer) => {
      this.#claims.push({ claim: { ...asked, id: randomUUID() }, answer });
      void this.sync();
    });
  }

  /** All who ask while a report is under way share the next. It never rejects. */
  sync(): Promise<void> {
    if (!this.#isQueued) this.#syncing = this.#syncing.then(() => this.#reportAll());
    this.#isQueued = true;
    return this.#syncing;
  }

  close(): Promise<void> {
    clearInterval(this.#pulse);
    this.#isLeaving = true;
    return this.sync();
  }

  #syncSoon(): void {
    if (this.#isLeaving) return;
    this.#timer ??= setTimeout(() => this.sync(), this.isReachable ? ALONE_DELAY_MS : RETRY_MS).unref();
  }

  async #reportAll(): Promise<void> {
    this.#isQueued = false;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    try {
      while (await this.#report());
      this.isReachable = true;
    } catch (error) {
      this.isReachable = false;
      for (const { answer } of this.#claims.splice(0)) answer(undefined);
      this.#changes.splice(0, this.#changes.length - MAX_UNSENT);
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#syncSoon();
      // Whoever starts a gateway tells of a collector that is not there.
      const problem = `A conversation cannot move to or from another gateway for now: ${(error as Error).message}.`;
      if (!this.#isFirst) warnOnce('bookmarks', problem);
    }
    this.#isFirst = false;
  }

  /** True when there was more than one report holds. */
  async #report(): Promise<boolean> {
    const hasMore = Math.max(this.#changes.length, this.#claims.length) > MAX_BOOKMARKS;
    // A claim must see every change that came before it.
    const claims = this.#changes.length > MAX_BOOKMARKS ? [] : this.#claims.slice(0, MAX_BOOKMARKS);
    const changes = this.#changes.splice(0, MAX_BOOKMARKS);
    const body: BookmarkReport = {
      ...this.#from,
      left: changes.flatMap(({ left }) => left ?? []),
      used: changes.flatMap(({ used }) => used ?? []),
      heard: changes.flatMap(({ heard }) => heard ?? []),
      ending: changes.flatMap(({ ending }) => ending ?? []),
      claims: claims.map(({ claim }) => claim),
      isLeaving: this.#isLeaving,
    };
    const request = { method: 'POST', path: AGENT_ROUTES.syncBookmarks, body, timeoutMs: TIMEOUT_MS } as const;
    const { hasPeers, taken, claimed } = await this.#client.send(request, bookmarkNewsSchema).catch((error) => {
      // What was refused would be refused again, and hold up all that follows it.
      if (!(error instanceof CollectorError) || error.transient) this.#changes.unshift(...changes);
      throw error;
    });
    this.hasPeers = hasPeers;
    for (const id of taken) {
      this.#onTaken(id);
      this.tell({ heard: id });
    }
    for (const [index, { answer }] of this.#claims.splice(0, claims.length).entries()) answer(claimed[index]);
    return hasMore;
  }
}
