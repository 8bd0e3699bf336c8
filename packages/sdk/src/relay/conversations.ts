import type { CollectorClient } from '../guard/collector-client.ts';
import { type Message, newToolResults } from '../messages/messages.ts';
import type { BookmarkState } from '../policy/protocol.ts';
import type { ProtocolRequest } from '../protocols/protocol.ts';
import type { LoadedGate } from '../record/gate/gate.ts';
import type { Scope } from '../record/steps/scope.ts';
import { currentFrame } from '../record/turns/frame.ts';
import type { Runtime } from '../record/turns/runtime.ts';
import { randomHex } from '../support/random-hex.ts';
import { RecentMap } from '../support/recent-map.ts';
import { credentialsOf, isRetry, type Outgoing, type Placed } from '../wire/outgoing.ts';
import { type Bookmark, Bookmarks } from './bookmarks.ts';
import { goesOn, takeUpTurn } from './carry-turn.ts';
import { HistoryKeys } from './history-keys.ts';
import { placeEmbedding } from './place-embedding.ts';
import { SubAgents, taskKeysOf } from './sub-agents.ts';
import { type Relaying, Visit, type Waiter } from './visit.ts';

/** How often an answer may be followed anew, as by a regenerated or an edited question. */
const MAX_BRANCHES = 20;

/** Joins the requests of other programs into turns and sessions, by the history that each holds. */
export class Conversations {
  readonly #runtime: Runtime;
  readonly #relaying: Relaying;
  readonly #branches = new RecentMap<number>();

  /** Gateways of one `group` serve the same conversations. */
  constructor(runtime: Runtime, gate: LoadedGate | undefined, client: CollectorClient, group: string) {
    const { loops } = runtime;
    const bookmarks = new Bookmarks<Waiter>(client, group, (waiter) => {
      if (typeof waiter === 'function') return waiter();
      loops.release(waiter);
      waiter.abandon();
    });
    const waitsAt: Relaying['waitsAt'] = new WeakMap();
    loops.mayEnd = (turn) => {
      const id = waitsAt.get(turn);
      return id === undefined || bookmarks.end(id);
    };
    this.#runtime = runtime;
    this.#relaying = { gate, bookmarks, waitsAt, subAgents: new SubAgents(loops) };
  }

  /** Lets other gateways know of this one. */
  open(): Promise<void> {
    return this.#relaying.bookmarks.exchange.sync();
  }

  close(): Promise<void> {
    return this.#relaying.bookmarks.exchange.close();
  }

  async place(outgoing: Outgoing, request: ProtocolRequest, requestKey: () => string): Promise<Placed | undefined> {
    if (request.operation === 'embeddings') return placeEmbedding(this.#runtime, request);
    const { gate, bookmarks, subAgents } = this.#relaying;
    const { input } = request;
    const frame = currentFrame();
    const told = typeof request.user === 'string' && request.user ? request.user : undefined;
    const scope = { ...frame.scope, user: frame.scope.user ?? told };
    const traceId = frame.span?.spanContext().traceId;
    const keys = new HistoryKeys({ names: [scope.session, scope.user], credentials: credentialsOf(outgoing) }, request);

    const query = { retryKey: keys.retry, keys: this.#needsHistory(scope, request) ? keys.sought : [] };
    const found = this.#unlessStranger(await bookmarks.take(query, isRetry(outgoing)), keys);
    const isResumed = found !== undefined && goesOn(found, input);
    const askedBy = gate?.witness && !isResumed ? subAgents.askerOf(request, scope, traceId) : undefined;
    const isDelegated = isResumed
      ? found.state.isDelegated
      : !found && !askedBy && (await this.#isTask(request, scope));
    // The conversations of one trace, such as an agent's and its sub-agent's, are one session.
    const known = found?.state.session ?? askedBy?.scope.session ?? traceId;
    const session = scope.session ? undefined : (known ?? randomHex(32));
    if (bookmarks.exchange.isShared || found?.isForeign) await gate?.shareSpend(scope.session ?? session);

    const results = gate?.witness && resultsUpTo(found, input);
    const past =
      found?.isForeign || isDelegated ? { results: results ?? 0, isDelegated: isDelegated === true } : undefined;
    const turn = found && takeUpTurn(found, { runtime: this.#runtime, gate, scope, session, input, past });
    const used = isResumed ? found.state.used : undefined;
    const state: BookmarkState = { session, results, used, isDelegated: isDelegated || askedBy ? true : undefined };
    const visit = new Visit(this.#relaying, { request, keys, state, turn, found });
    visit.watchCaller(outgoing.signal, requestKey);
    return { turn, scope, session, start: { askedBy, used, past }, onEnd: (...end) => visit.end(...end) };
  }

  #unlessStranger(found: Bookmark<Waiter> | undefined, { sought }: HistoryKeys): Bookmark<Waiter> | undefined {
    // Nobody retries first words this late.
    if (found?.status === 'ended' && sought.length === 0) return undefined;
    if (found?.status !== 'used' || found.state.turn) return found;
    // An exchange that really took place may have been copied into a prompt, and so into every history.
    const branches = (this.#branches.get(found.id) ?? 0) + 1;
    this.#branches.set(found.id, branches);
    return branches > MAX_BRANCHES ? undefined : found;
  }

  /** A caller that names its session needs a bookmark only within a turn, or where rules read what came before. */
  #needsHistory({ session }: Scope, { input }: ProtocolRequest): boolean {
    return !session || this.#relaying.gate?.witness !== undefined || newToolResults(input).length > 0;
  }

  async #isTask(request: ProtocolRequest, scope: Scope): Promise<boolean> {
    const { gate, bookmarks } = this.#relaying;
    const keys = gate?.witness && bookmarks.exchange.isShared ? taskKeysOf(request, scope) : [];
    return keys.length > 0 && Boolean(await bookmarks.exchange.claim({ retryKey: '', keys }));
  }
}

/** How many results of tools a conversation has had with this request. */
function resultsUpTo(found: Bookmark<Waiter> | undefined, input: Message[]): number {
  if (!found) return input.flatMap(({ parts }) => parts).filter(({ type }) => type === 'tool_call_response').length;
  const { results = 0, hasFailed } = found.state;
  return hasFailed ? results : results + newToolResults(input).length;
}
