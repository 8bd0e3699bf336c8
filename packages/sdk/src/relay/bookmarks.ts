import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CollectorClient } from '../guard/collector-client.ts';
import { type BookmarkState, type BookmarkStatus, MAX_BOOKMARK_KEYS } from '../policy/protocol.ts';
import type { OpenTurn } from '../record/turns/open-turn.ts';
import type { WaitingLoops } from '../record/turns/waiting-loops.ts';
import type { MaybePromise } from '../support/maybe-promise.ts';
import { RecentMap } from '../support/recent-map.ts';
import { BookmarkExchange } from './bookmark-exchange.ts';

const MAX_HELD = 20_000;
/** Another gateway's report may still be on its way. Until the third try, only the surest key is asked for. */
const PAUSES_MS = [0, 20, 80, 300];
/** A history that no gateway made, such as a prompt's examples, comes again and again. */
const MISS_KEPT_MS = 10_000;

/** Where a conversation stood after a reply. */
export interface Bookmark {
  state: BookmarkState;
  status: BookmarkStatus;
  /** The turn of `state`, while it waits in this process. */
  turn?: OpenTurn | undefined;
}

interface Held extends Bookmark {
  id: string;
  keys: string[];
}

/**
 * Each reply leaves one bookmark, and the request that goes on from it uses that up. So two callers with the same words
 * each get one. Gateways share them through the collector, which is asked only when this one cannot be sure.
 */
export class Bookmarks {
  readonly exchange: BookmarkExchange;
  readonly #loops: WaitingLoops;
  readonly #byId = new Map<string, Held>();
  readonly #byKey = new Map<string, Held[]>();
  readonly #ofTurn = new WeakMap<OpenTurn, Held>();
  readonly #missedAtMs = new RecentMap<number>();

  constructor(client: CollectorClient, group: string, loops: WaitingLoops) {
    this.exchange = new BookmarkExchange(client, group, (id) => this.#use(this.#byId.get(id))?.turn?.abandon());
    this.#loops = loops;
    loops.mayEnd = (turn) => this.#mayEnd(turn);
  }

  leave(allKeys: string[], state: BookmarkState, turn: OpenTurn | undefined): void {
    const [id, keys] = [randomUUID(), allKeys.slice(0, MAX_BOOKMARK_KEYS)];
    const held: Held = { id, keys, state, status: 'open', turn };
    if (this.#byId.size >= MAX_HELD) this.#forgetOldest();
    this.#byId.set(id, held);
    for (const key of keys) this.#byKey.get(key)?.push(held) ?? this.#byKey.set(key, [held]);
    if (turn) this.#ofTurn.set(turn, held);
    this.exchange.leave({ id, keys, state });
  }

  /** One that was left here under this key, and that nothing has gone on from. */
  takeOwn(key: string): Bookmark | undefined {
    return this.#takeHere(this.#byKey.get(key)?.findLast(({ status }) => status !== 'used'));
  }

  take(keys: string[], isSure: boolean): MaybePromise<Bookmark | undefined> {
    const [first] = keys;
    if (first === undefined) return undefined;
    const own = isSure || !this.exchange.hasPeers ? this.takeOwn(first) : undefined;
    if (own) return own;
    const isKnownMiss = performance.now() - (this.#missedAtMs.get(first) ?? -Infinity) < MISS_KEPT_MS;
    return isKnownMiss || !this.exchange.isReachable ? this.#takeNearest(keys) : this.#claim(first, keys);
  }

  async #claim(first: string, keys: string[]): Promise<Bookmark | undefined> {
    for (const [index, pauseMs] of PAUSES_MS.entries()) {
      if (pauseMs > 0) await sleep(pauseMs);
      const isPatient = index < 2 && (index > 0 || this.exchange.hasPeers);
      const claimed = await this.exchange.claim(isPatient ? [first] : keys);
      if (claimed === undefined) return this.#takeNearest(keys);
      const { hasPeers } = this.exchange;
      if (claimed && !(claimed.status === 'used' && isPatient)) {
        const held = claimed.status === 'used' ? undefined : this.#byId.get(claimed.id);
        return this.#use(held) ?? claimed;
      }
      if (!hasPeers && !isPatient) break;
    }
    this.#missedAtMs.set(first, performance.now());
    return undefined;
  }

  /** What the collector would give, of those that were left here. */
  #takeNearest(keys: string[]): Bookmark | undefined {
    for (const key of keys) {
      const found = this.takeOwn(key) ?? this.#byKey.get(key)?.findLast((held) => held.keys[0] === key);
      if (found) return found;
    }
    return undefined;
  }

  #takeHere(held: Held | undefined): Bookmark | undefined {
    if (held) this.exchange.use(held.id);
    return this.#use(held);
  }

  /** Gives the bookmark as it was. */
  #use(held: Held | undefined): Bookmark | undefined {
    if (!held) return undefined;
    const { state, status, turn } = held;
    Object.assign(held, { status: 'used', turn: undefined });
    if (turn) this.#loops.release(turn);
    return { state, status, turn };
  }

  async #mayEnd(turn: OpenTurn): Promise<boolean> {
    const held = this.#ofTurn.get(turn);
    if (!held) return true;
    await this.exchange.end(held.id);
    if (held.status === 'used') return false;
    Object.assign(held, { status: 'ended', turn: undefined });
    return true;
  }

  /** One whose turn waits stays, so that it can be told when another gateway takes it. */
  #forgetOldest(): void {
    const held = this.#byId.values().next().value as Held;
    this.#byId.delete(held.id);
    if (held.turn) return void this.#byId.set(held.id, held);
    for (const key of held.keys) {
      const sharing = this.#byKey.get(key) ?? [];
      sharing.splice(sharing.indexOf(held), 1);
      if (sharing.length === 0) this.#byKey.delete(key);
    }
  }
}
