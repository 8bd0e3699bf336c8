import { randomUUID } from 'node:crypto';
import type { CollectorClient } from '../guard/collector-client.ts';
import {
  AGENT_ROUTES,
  type BookmarkNews,
  type BookmarkReport,
  bookmarkNewsSchema,
  GATEWAY_PULSE_MS,
  MAX_BOOKMARKS,
} from '../policy/protocol.ts';
import { warnOnce } from '../warn.ts';

/** A gateway with no peers reports only for the sake of its successor. */
const ALONE_DELAY_MS = 50;
const RETRY_MS = 1_000;
const TIMEOUT_MS = 2_000;
const MAX_UNSENT = 20_000;

export type Claimed = BookmarkNews['claimed'][number];

/** Tells the collector of this gateway's bookmarks, and asks it for those of others. One report is under way at a time. */
export class BookmarkExchange {
  hasPeers = false;
  /** While false, no request waits for the collector. */
  isReachable = true;
  readonly #client: CollectorClient;
  readonly #from: Pick<BookmarkReport, 'gateway' | 'group'>;
  readonly #onTaken: (id: string) => void;
  readonly #pulse = setInterval(() => void this.sync(), GATEWAY_PULSE_MS).unref();
  readonly #left: BookmarkReport['left'] = [];
  readonly #used: string[] = [];
  readonly #ending: string[] = [];
  readonly #claims: Array<{ keys: string[]; answer(claimed: Claimed | undefined): void }> = [];
  #syncing: Promise<void> = Promise.resolve();
  #isQueued = false;
  #isLeaving = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(client: CollectorClient, group: string, onTaken: (id: string) => void) {
    this.#client = client;
    this.#from = { gateway: randomUUID(), group };
    this.#onTaken = onTaken;
  }

  leave(bookmark: BookmarkReport['left'][number]): void {
    if (this.#left.length < MAX_UNSENT) this.#left.push(bookmark);
    this.#syncSoon();
  }

  use(id: string): void {
    if (this.#used.length < MAX_UNSENT) this.#used.push(id);
    this.#syncSoon();
  }

  /** Resolves once it is known whether another gateway has taken it. */
  end(id: string): Promise<void> {
    if (this.#ending.length < MAX_UNSENT) this.#ending.push(id);
    return this.sync();
  }

  /** Null when the collector has none, and undefined when it did not answer. */
  claim(keys: string[]): Promise<Claimed | undefined> {
    return new Promise((answer) => {
      this.#claims.push({ keys, answer });
      void this.sync();
    });
  }

  /** All who ask while a report is under way share the next. */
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
    if (this.hasPeers && this.isReachable) void this.sync();
    else this.#timer ??= setTimeout(() => this.sync(), this.isReachable ? ALONE_DELAY_MS : RETRY_MS).unref();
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
      const cause = (error as Error).message;
      warnOnce('bookmarks', `A conversation cannot move to or from another gateway for now: ${cause}.`);
    }
  }

  /** True when there was more than one report holds. */
  async #report(): Promise<boolean> {
    const lists = [this.#left, this.#used, this.#ending, this.#claims];
    const hasMore = lists.some(({ length }) => length > MAX_BOOKMARKS);
    // What follows may refer to any bookmark that was left.
    const room = this.#left.length > MAX_BOOKMARKS ? 0 : MAX_BOOKMARKS;
    const [left, claims] = [this.#left.slice(0, MAX_BOOKMARKS), this.#claims.slice(0, room)];
    const [used, ending] = [this.#used.slice(0, room), this.#ending.slice(0, room)];
    const asked = claims.map(({ keys }) => keys);
    const body: BookmarkReport = { ...this.#from, left, used, ending, claims: asked, isLeaving: this.#isLeaving };
    const request = { method: 'POST', path: AGENT_ROUTES.syncBookmarks, body, timeoutMs: TIMEOUT_MS } as const;
    const { hasPeers, taken, claimed } = await this.#client.send(request, bookmarkNewsSchema);
    for (const [index, sent] of [left, used, ending, claims].entries()) lists[index]?.splice(0, sent.length);
    this.hasPeers = hasPeers;
    for (const id of taken) this.#onTaken(id);
    for (const [index, { answer }] of claims.entries()) answer(claimed[index]);
    return hasMore;
  }
}
