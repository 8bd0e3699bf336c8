import { toolCallsOf } from '../messages/messages.ts';
import { type BookmarkState, MAX_MADE_IDS } from '../policy/protocol.ts';
import type { ProtocolRequest, ProtocolResponse } from '../protocols/protocol.ts';
import type { LoadedGate } from '../record/gate/gate.ts';
import type { OpenTurn } from '../record/turns/open-turn.ts';
import { safely } from '../warn.ts';
import { takeHeldReply } from '../wire/held-replies.ts';
import type { Bookmark, Bookmarks } from './bookmarks.ts';
import { packTurn } from './carry-turn.ts';
import type { HistoryKeys } from './history-keys.ts';
import type { SubAgents } from './sub-agents.ts';

/** How often a gateway asks whether the retry that it holds a reply for has reached another. */
const WATCH_MS = 250;

/** A turn, or what lets go of a reply that is held for its caller's retry. */
export type Waiter = OpenTurn | (() => void);

/** What the requests of one gateway share. */
export interface Relaying {
  gate: LoadedGate | undefined;
  bookmarks: Bookmarks<Waiter>;
  /** The id of the bookmark at which each turn waits. */
  waitsAt: WeakMap<OpenTurn, string>;
  subAgents: SubAgents;
}

export interface Arrived {
  request: ProtocolRequest;
  keys: HistoryKeys;
  found: Bookmark<Waiter> | undefined;
  /** The turn that it goes on with. */
  turn: OpenTurn | undefined;
  /** What its bookmark says however it ends. */
  state: BookmarkState;
}

/** One request, from when it has been placed until it has left its bookmark. */
export class Visit {
  readonly #relaying: Relaying;
  readonly #arrived: Arrived;
  #isOver = false;
  #stopWatching: (() => void) | undefined;

  constructor(relaying: Relaying, arrived: Arrived) {
    this.#relaying = relaying;
    this.#arrived = arrived;
  }

  /**
   * A reply that waits for a person is held for the retry of a caller who has left. Once that retry has reached another
   * gateway, this one's reply can never be delivered, and nobody should be asked to approve it.
   */
  watchCaller(signal: AbortSignal | null | undefined, requestKey: () => string): void {
    const { gate, bookmarks } = this.#relaying;
    const letGo = (): void => {
      const held = takeHeldReply(requestKey);
      this.#isOver = held !== undefined;
      this.#stopWatching?.();
      held?.withdraw();
    };
    const watch = (): void => {
      if (this.#isOver || !bookmarks.exchange.hasPeers) return;
      const id = bookmarks.leave([this.#arrived.keys.retry], { ...this.#arrived.state, hasFailed: true }, letGo);
      const timer = setInterval(() => bookmarks.exchange.sync(), WATCH_MS).unref();
      this.#stopWatching = () => {
        clearInterval(timer);
        bookmarks.withdraw(id);
      };
    };
    // A request that was still with the model has failed by then.
    if (gate) signal?.addEventListener('abort', () => setImmediate(watch), { once: true });
  }

  /** Among several gateways, gives a promise for when the next request can go to any of them. It never rejects. */
  end(turn = this.#arrived.turn, reply?: ProtocolResponse): Promise<unknown> | undefined {
    if (this.#isOver) return undefined;
    this.#isOver = true;
    this.#stopWatching?.();
    safely('a bookmark', () => this.#leave(turn, reply));
    const { gate, bookmarks } = this.#relaying;
    const { exchange } = bookmarks;
    return exchange.isShared ? Promise.all([exchange.sync(), gate?.shareSpend(turn?.scope.session)]) : undefined;
  }

  #leave(turn: OpenTurn | undefined, reply: ProtocolResponse | undefined): void {
    const { gate, bookmarks, waitsAt, subAgents } = this.#relaying;
    const { request, state } = this.#arrived;
    const waiting = turn?.ended ? undefined : turn;
    const isAnswered = reply !== undefined && !waiting;
    if (isAnswered && !state.session && !gate?.witness) return;

    const calls = toolCallsOf(reply?.output ?? []);
    const asked = calls.flatMap(({ id }) => turn?.asked.find({ callId: id }) ?? []);
    const madeIds = asked.flatMap(({ id, isIdMade }) => (isIdMade ? id : []));
    const left: BookmarkState = {
      ...state,
      hasFailed: reply ? undefined : true,
      turn: waiting && packTurn(waiting, madeIds.slice(0, MAX_MADE_IDS)),
      used: isAnswered ? undefined : turn ? gate?.setAside(turn) : state.used,
    };
    const id = bookmarks.leave(
      reply ? this.#keysOf(reply, madeIds) : this.#keysOfFailure(waiting !== undefined),
      left,
      waiting,
    );
    if (!waiting) return;
    waitsAt.set(waiting, id);
    const written = calls.map((call) => call.arguments);
    const tasks = gate?.witness ? subAgents.note(waiting, request, written) : [];
    if (tasks.length > 0 && bookmarks.exchange.hasPeers) bookmarks.leave(tasks, { session: state.session });
  }

  /** A model may repeat an example of its prompt's, which every stranger's request holds too. */
  #keysOf(reply: ProtocolResponse, madeIds: string[]): string[] {
    const { keys, found, request } = this.#arrived;
    const all = keys.of(reply, madeIds);
    return found || request.follows ? all : all.filter((key) => !keys.sought.includes(key));
  }

  /** The conversation stands where it stood, so the bookmark that was taken is put back, no surer than it was. */
  #keysOfFailure(mayRetry: boolean): string[] {
    const { keys, found } = this.#arrived;
    // A request that was refused for good is more likely a twin's when it comes again.
    const again = mayRetry || found?.isRetry ? [keys.retry] : [];
    return [...again, keys.unanswered, ...(found && found.status !== 'used' ? keys.sought.slice(found.rank) : [])];
  }
}
