import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CollectorClient } from '../guard/collector-client.ts';
import {
  type BookmarkClaim,
  type BookmarkState,
  type ClaimedBookmark,
  MAX_BOOKMARK_KEYS,
  rankAmong,
} from '../policy/protocol.ts';
import type { MaybePromise } from '../support/maybe-promise.ts';
import { RecentMap } from '../support/recent-map.ts';
import { BookmarkExchange } from './bookmark-exchange.ts';
import { BookmarkShelf, type Shelved } from './bookmark-shelf.ts';

/** A caller that has stopped a stream, or has read its last event, may be here before the other gateway's report. */
const PAUSES_MS = [30, 120];
/** A history that no gateway made, such as a prompt's examples, comes again and again. */
const MISS_KEPT_MS = 10_000;
/** Under these first keys a bookmark has the very same history, so a gateway that is alone need look no further. */
const SURE_KEYS = 2;

export type Query = Omit<BookmarkClaim, 'id'>;

/** Where a conversation stood after a request, as it was before it was taken. */
export interface Bookmark<Waiter> extends ClaimedBookmark {
  /** Another gateway left it. */
  isForeign: boolean;
  /** What waits in this process for the request that takes it. */
  waiter?: Waiter | undefined;
}

/**
 * Each reply leaves one bookmark, and the request that goes on from it uses that up. So two callers with the same words
 * each get one. Among several gateways the collector says who gets which.
 */
export class Bookmarks<Waiter> {
  readonly exchange: BookmarkExchange;
  readonly #waiting = new Map<string, { bookmark: Shelved; waiter: Waiter }>();
  readonly #missedAtMs = new RecentMap<number>();
  #shelf = new BookmarkShelf();
  #hadPeers = false;

  /** `onTaken` is told of a waiter whose bookmark another gateway has taken. */
  constructor(client: Pick<CollectorClient, 'send'>, group: string, onTaken: (waiter: Waiter) => void) {
    this.exchange = new BookmarkExchange(client, group, (id) => {
      const waiting = this.#waiting.get(id);
      if (!waiting) return;
      this.#use(waiting.bookmark, []);
      onTaken(waiting.waiter);
    });
  }

  /** Gives its id. */
  leave(allKeys: string[], state: BookmarkState, waiter?: Waiter): string {
    const [id, keys] = [randomUUID(), [...new Set(allKeys)].slice(0, MAX_BOOKMARK_KEYS)];
    const bookmark: Shelved = { id, keys, state, status: 'open' };
    this.#shelf.add(bookmark);
    this.#hadPeers ||= this.exchange.hasPeers;
    if (waiter) this.#waiting.set(id, { bookmark, waiter });
    this.exchange.tell({ left: { id, keys, state } });
    return id;
  }

  /** For one with a waiter, which nothing should go on from after all. */
  withdraw(id: string): void {
    const { bookmark } = this.#waiting.get(id) ?? {};
    if (bookmark) this.#takeHere(bookmark, [], false);
  }

  /** Its waiter waits no longer. False when it has been taken meanwhile. */
  async end(id: string): Promise<boolean> {
    this.exchange.tell({ ending: id });
    await this.exchange.sync();
    const { bookmark } = this.#waiting.get(id) ?? {};
    if (bookmark) bookmark.status = 'ended';
    return this.#waiting.delete(id);
  }

  /** With `isRetry`, the caller says that it has sent this request before. */
  take(query: Query, isRetry: boolean): MaybePromise<Bookmark<Waiter> | undefined> {
    const { hasPeers, isReachable } = this.exchange;
    if (!isReachable) return this.#takeNearest(query);
    // Only the collector knows which bookmarks the peers that are gone have used.
    if (this.#hadPeers && !hasPeers) this.#shelf = new BookmarkShelf();
    this.#hadPeers = hasPeers;
    if (hasPeers) return this.#claim(query);
    const { retryKey, keys } = query;
    const isHere = this.#shelf.unusedUnder(retryKey) ?? this.#shelf.find(keys.slice(0, SURE_KEYS));
    const isNowhere = !isRetry && (keys.length === 0 || this.#hasMissed(query));
    return isHere || isNowhere ? this.#takeNearest(query) : this.#claim(query);
  }

  async #claim(query: Query): Promise<Bookmark<Waiter> | undefined> {
    let claimed = await this.exchange.claim(query);
    for (const pauseMs of query.keys.length === 0 || this.#hasMissed(query) ? [] : PAUSES_MS) {
      if (!this.exchange.isShared || (claimed && claimed.status !== 'used')) break;
      await sleep(pauseMs);
      claimed = await this.exchange.claim(query);
    }
    if ((!claimed || claimed.status === 'used') && query.keys.length > 0)
      this.#missedAtMs.set(nameOf(query), performance.now());
    if (!claimed) return claimed === null && this.exchange.hasPeers ? undefined : this.#takeNearest(query);
    const own = this.#waiting.get(claimed.id)?.bookmark ?? this.#shelf.get(claimed.id);
    const found = own && claimed.status !== 'used' ? this.#use(own, query.keys) : claimed;
    return { ...found, isRetry: claimed.isRetry, isForeign: !own };
  }

  #hasMissed(query: Query): boolean {
    return performance.now() - (this.#missedAtMs.get(nameOf(query)) ?? -Infinity) < MISS_KEPT_MS;
  }

  /** What the collector would give, of those that were left here. */
  #takeNearest({ retryKey, keys }: Query): Bookmark<Waiter> | undefined {
    const retried = this.#shelf.unusedUnder(retryKey);
    const bookmark = retried ?? this.#shelf.find(keys);
    return bookmark && this.#takeHere(bookmark, keys, retried !== undefined);
  }

  #takeHere(bookmark: Shelved, asked: string[], isRetry: boolean): Bookmark<Waiter> {
    const found = this.#use(bookmark, asked);
    if (found.status !== 'used') this.exchange.tell({ used: { id: found.id, keys: bookmark.keys } });
    return { ...found, isRetry, isForeign: false };
  }

  #use(bookmark: Shelved, asked: string[]): Omit<Bookmark<Waiter>, 'isRetry' | 'isForeign'> {
    const { id, state, status } = bookmark;
    const { waiter } = this.#waiting.get(id) ?? {};
    const rank = rankAmong(bookmark.keys, asked);
    this.#waiting.delete(id);
    if (status !== 'used') this.#shelf.use(bookmark, asked);
    return { id, state, status, rank, waiter };
  }
}

/** The first key changes with the instructions, and the second does not. */
const nameOf = ({ keys: [first = '', second = first] }: Query): string => second;
