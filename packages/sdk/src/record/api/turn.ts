import { answerOf } from '../../messages/answer-of.ts';
import {
  andThen,
  attempt,
  isAsyncFunction,
  isAsyncGeneratorFunction,
  isPromise,
  type MaybePromise,
  promised,
} from '../../support/maybe-promise.ts';
import { toText } from '../../support/to-text.ts';
import { safely } from '../../warn.ts';
import type { Reply } from '../gate/gate.ts';
import type { Scope } from '../steps/scope.ts';
import { currentFrame, siteOf } from '../turns/frame.ts';
import { OpenTurn } from '../turns/open-turn.ts';
import { currentRuntime } from '../turns/runtime.ts';
import { streamTurn } from '../turns/stream-turn.ts';
import { scope } from './scope.ts';

export interface TurnOptions<Result = unknown> extends Scope {
  /** What the user asked. */
  input?: unknown;
  /** Picks the answer out of the callback's result, when that holds more than the answer. */
  answer?: (result: Result) => unknown;
  /** Shapes a policy's fixed reply like the callback's result. Without it the reply is returned as a string. */
  reply?: (text: string) => Result;
}

export interface Turn {
  /** Undefined before `init`. */
  readonly traceId: string | undefined;
  /** Aborts when a budget is reached. Pass it to model clients and slow tools. */
  readonly signal: AbortSignal;
}

/**
 * Records one user request and all that follows it. The callback's result is the answer, or the text that it yields.
 * Inside another turn it records a sub-agent.
 *
 * @example const answer = await turn({ input: question, session: 's-1', user: 'u-7' }, () => respond(question));
 */
export function turn<T>(options: TurnOptions<Awaited<T>>, work: (turn: Turn) => T): T {
  const runtime = currentRuntime();
  if (!runtime) return scope(options, () => work({ traceId: undefined, signal: new AbortController().signal }));

  const outer = currentFrame();
  const start = (): OpenTurn =>
    new OpenTurn(runtime, outer, options, {
      input: toText(options.input),
      source: 'turn',
      within: siteOf(outer).within,
    });
  const shapeReply = options.reply ?? String;
  if (isAsyncGeneratorFunction(work)) {
    return streamTurn(start, (open) => work(handleOf(open)) as AsyncIterator<unknown>, shapeReply) as T;
  }

  const open = start();
  const fail = (error: unknown): void => open.end({ failure: { error } });
  const replyWith = ({ text }: Reply): unknown => {
    open.end({ answer: text });
    return shapeReply(text);
  };
  const conclude = (result: unknown): MaybePromise<unknown> => {
    const answer = pickAnswer(open, options, result as Awaited<T>);
    return andThen(open.checkAnswer(answer, true), (reply) => {
      if (reply) return replyWith(reply);
      open.end({ answer });
      return result;
    });
  };
  const recover = (error: unknown): unknown => {
    const reply = open.replyBehind(error);
    if (!reply) throw error;
    return replyWith(reply);
  };
  const proceed = (reply: Reply | undefined): MaybePromise<unknown> => {
    if (reply) return replyWith(reply);
    const result = open.run(() => work(handleOf(open)));
    return isPromise(result) ? result.then(conclude, recover) : conclude(result);
  };
  const play = (): MaybePromise<unknown> =>
    attempt(
      () => andThen(open.checkInput(true, open.input, !isAsyncFunction(work)), proceed),
      (result) => result,
      fail,
    );
  return (isAsyncFunction(work) ? promised(play) : play()) as T;
}

/** The turn that the calling code runs in. */
export function currentTurn(): Turn | undefined {
  const open = currentFrame().turn;
  return open && handleOf(open);
}

/** The W3C `traceparent` of the current step. A turn in another process that is given it joins this one. */
export function traceparent(): string | undefined {
  const ids = currentFrame().span?.spanContext();
  return ids && `00-${ids.traceId}-${ids.spanId}-01`;
}

function handleOf(open: OpenTurn): Turn {
  return {
    traceId: open.traceId,
    get signal(): AbortSignal {
      return open.signal;
    },
  };
}

function pickAnswer<Result>(open: OpenTurn, options: TurnOptions<Result>, result: Result): string | undefined {
  if (options.answer) return toText(options.answer(result) ?? undefined);
  return safely('an answer', () => answerOf(result, open.lastModelText));
}
