import { newToolResults, toolCallsOf } from '../messages/messages.ts';
import { MAX_MADE_IDS } from '../policy/protocol.ts';
import type { ProtocolRequest, ProtocolResponse } from '../protocols/protocol.ts';
import type { LoadedGate } from '../record/gate/gate.ts';
import type { Placement } from '../record/models/start-client-call.ts';
import { currentFrame } from '../record/turns/frame.ts';
import type { OpenTurn } from '../record/turns/open-turn.ts';
import type { Runtime } from '../record/turns/runtime.ts';
import { andThen, type MaybePromise } from '../support/maybe-promise.ts';
import { randomHex } from '../support/random-hex.ts';
import { safely } from '../warn.ts';
import { credentialsOf, isRetry, type Outgoing, type Placed } from '../wire/outgoing.ts';
import type { Bookmark, Bookmarks } from './bookmarks.ts';
import { type Arrival, packTurn, unpackTurn } from './carry-turn.ts';
import { type Caller, keysToFind, keysToLeave } from './history-keys.ts';

/** Joins the requests of other programs into turns and sessions, by the history that each holds. */
export class Conversations {
  readonly #runtime: Runtime;
  readonly #gate: LoadedGate | undefined;
  readonly #bookmarks: Bookmarks;

  constructor(runtime: Runtime, gate: LoadedGate | undefined, bookmarks: Bookmarks) {
    this.#runtime = runtime;
    this.#gate = gate;
    this.#bookmarks = bookmarks;
  }

  place(outgoing: Outgoing, request: ProtocolRequest, requestKey: () => string): MaybePromise<Placed> {
    const frame = currentFrame();
    const told = typeof request.user === 'string' && request.user ? request.user : undefined;
    const scope = { ...frame.scope, user: frame.scope.user ?? told };
    if (request.operation === 'embeddings') return { scope, onEnd: () => {} };
    const caller = { names: [scope.session, scope.user], credentials: credentialsOf(outgoing) };

    return andThen(this.#find(outgoing, caller, request, requestKey), (found): Placed => {
      // The conversations of one trace, such as an agent's and its sub-agent's, are one session.
      const session = scope.session
        ? undefined
        : (found?.state.session ?? frame.span?.spanContext().traceId ?? randomHex(32));
      const arrival = { runtime: this.#runtime, gate: this.#gate, scope, session, request };
      const leave = (turn: OpenTurn, reply: ProtocolResponse | undefined): void => {
        // A caller that names its sessions needs a bookmark only within a turn.
        if (turn.ended && !(session && reply)) return;
        const madeIds = madeIdsOf(turn, reply);
        const keys = reply ? keysToLeave(caller, request, reply, madeIds) : [requestKey()];
        const waiting = turn.ended ? undefined : turn;
        this.#bookmarks.leave(keys, { session, turn: waiting && packTurn(waiting, this.#gate, madeIds) }, waiting);
      };
      return {
        ...goOn(found, arrival),
        scope,
        session,
        onEnd: (turn, reply) => safely('a bookmark', () => leave(turn, reply)),
      };
    });
  }

  #find(
    outgoing: Outgoing,
    caller: Caller,
    request: ProtocolRequest,
    requestKey: () => string,
  ): MaybePromise<Bookmark | undefined> {
    const failed = this.#runtime.loops.awaitsRetry ? this.#bookmarks.takeOwn(requestKey()) : undefined;
    if (failed) return failed;
    const { keys, isSure } = keysToFind(caller, request);
    if (isRetry(outgoing)) return this.#bookmarks.take([requestKey(), ...keys], false);
    const [session] = caller.names;
    return session && newToolResults(request.input).length === 0 ? undefined : this.#bookmarks.take(keys, isSure);
  }
}

/** A request that goes on from where another has, as after a refusal by a budget, is a new turn with no new budget. */
function goOn(found: Bookmark | undefined, arrival: Arrival): Placement {
  const carried = found?.state.turn;
  if (!carried) return {};
  if (found.status === 'used') return { used: carried.used };
  return { turn: found.turn ?? unpackTurn(carried, found.status === 'ended', arrival) };
}

function madeIdsOf(turn: OpenTurn, reply: ProtocolResponse | undefined): string[] {
  const asked = toolCallsOf(reply?.output ?? []).flatMap(({ id }) => turn.asked.find({ callId: id }) ?? []);
  return asked.flatMap(({ id, isIdMade }) => (isIdMade ? id : [])).slice(0, MAX_MADE_IDS);
}
