import { andThen, attempt, isPromise, type MaybePromise } from '../../support/maybe-promise.ts';
import { BlockedError, isBlocked } from '../gate/blocked-error.ts';
import type { Reply } from '../gate/gate.ts';
import type { TurnSource } from '../gate/gated-turn.ts';
import { mergeScopes, type Scope } from '../steps/scope.ts';
import { type Frame, inFrame, siteOf } from './frame.ts';
import { OpenTurn, type TurnStart } from './open-turn.ts';
import type { Runtime } from './runtime.ts';
import { tapIterator } from './tap-iterator.ts';

export interface RunDetails {
  input: string | undefined;
  /** The framework's own id for the conversation. A scope's session comes first. */
  session?: string | undefined;
  /** The framework's name for the agent, which names a sub-agent. */
  name?: string | undefined;
  source?: TurnSource;
  /** Given by a hook that knows better than this process's loops what led to the run. */
  start?: Pick<TurnStart, 'askedBy' | 'used' | 'past'> | undefined;
}

/**
 * A run that a hook saw and that no `turn()` callback encloses. Its result has a library's own type, for which no
 * fixed reply can stand in, so an input or output rule makes it fail with `BlockedError`.
 */
export class Run {
  readonly turn: OpenTurn;
  readonly frame: Frame;
  /** False for a run that is part of an enclosing turn, which does the checking and the ending. */
  readonly ownsTurn: boolean;

  /** Directly inside a turn the run joins it. Inside a tool it is a sub-agent. */
  static start(runtime: Runtime, outer: Frame, { input, session, name, source = 'run', start }: RunDetails): Run {
    const enclosing = outer.turn?.ended ? undefined : outer.turn;
    if (enclosing && !outer.tool) return new Run(enclosing, outer);
    const details: Scope = mergeScopes({ session }, { ...outer.scope, ...(enclosing && name && { agent: name }) });
    const mayBeAsked = runtime.gate?.witness && !enclosing && !start;
    const askedBy = mayBeAsked ? runtime.loops.authorOf(input, outer.scope) : undefined;
    return new Run(
      new OpenTurn(runtime, outer, details, { input, source, within: siteOf(outer).within, askedBy, ...start }),
    );
  }

  constructor(turn: OpenTurn, joinedAt?: Frame) {
    this.turn = turn;
    this.frame = joinedAt ?? turn.frame;
    this.ownsTurn = !joinedAt;
  }

  admit(text?: string): MaybePromise<void> {
    if (this.ownsTurn) return this.#enforce('input', () => this.turn.checkInput(true, text));
  }

  /** Ends the run before its answer reaches the application. */
  conclude(answer: string | undefined): MaybePromise<void> {
    if (!this.ownsTurn || this.turn.ended) return;
    const checked = this.#enforce('output', () => this.turn.checkAnswer(answer, true));
    return andThen(checked, () => this.turn.end({ answer }));
  }

  /** Ends a streamed run. Its answer has been held if an output rule is enforced, and faces that rule even in a turn. */
  async release(answer: string | undefined): Promise<void> {
    try {
      await checkOutgoing(this.turn, answer);
    } catch (error) {
      this.fail(error);
      throw error;
    }
    this.concludeStreamed(answer);
  }

  /** Ends a run whose answer has already gone out, so that output rules can only observe it. */
  concludeStreamed(answer: string | undefined, atMs?: number): void {
    if (!this.ownsTurn || this.turn.ended) return;
    const end = (): void => this.turn.end({ answer, atMs });
    try {
      const checked = this.turn.checkAnswer(answer, false);
      if (isPromise(checked)) checked.then(end, end);
      else end();
    } catch {
      end();
    }
  }

  /** Reads an answer that comes in pieces. Unless it is held for the output rules, its end is the run's. */
  tap<Item>(
    source: AsyncIterator<Item>,
    isHeld: boolean,
  ): { pieces: AsyncIterableIterator<Item>; answer(): string | undefined } {
    let text = '';
    const answer = (): string | undefined => text || this.turn.lastModelText;
    const pieces = tapIterator(source, {
      around: (read) => inFrame(this.frame, read),
      item(piece): void {
        if (typeof piece === 'string') text += piece;
      },
      end: (atMs) => (isHeld ? undefined : this.concludeStreamed(answer(), atMs)),
      fail: (error) => this.fail(error),
    });
    return { pieces, answer };
  }

  fail(error: unknown): void {
    if (!this.ownsTurn) return;
    // A refused answer ends a turn with the rule's reply, wherever in the run it was caught.
    const isReply = isBlocked(error) && error.stage === 'output';
    this.turn.end(isReply ? { answer: error.message } : { failure: { error } });
  }

  #enforce(stage: 'input' | 'output', check: () => MaybePromise<Reply | undefined>): MaybePromise<void> {
    const refuse = (reply: Reply | undefined): void => {
      if (!reply) return;
      this.turn.end({ answer: reply.text });
      throw errorOf(reply, stage);
    };
    return attempt(check, refuse, (error) => this.fail(error));
  }
}

/**
 * Judges text that a run is about to stream, and rejects with `BlockedError` if an enforced rule refuses it. The reply
 * that the wire has put in the place of a refused one passes.
 */
export async function checkOutgoing(turn: OpenTurn, text: string | undefined): Promise<void> {
  const reply = text && (await turn.holdsText()) ? await turn.checkAnswer(text, true) : undefined;
  if (reply && reply.text !== text) throw errorOf(reply, 'output');
}

function errorOf({ text, error }: Reply, stage: 'input' | 'output'): Error {
  return error ?? new BlockedError({ outcome: 'deny', stage, rule: stage, reason: text, message: text });
}
