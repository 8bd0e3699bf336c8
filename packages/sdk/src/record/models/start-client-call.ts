import { lastUserText, newUserTexts } from '../../messages/messages.ts';
import type { ModelRequest, ModelResponse } from '../../messages/model-exchange.ts';
import { andThen, type MaybePromise } from '../../support/maybe-promise.ts';
import { currentFrame, type Frame } from '../turns/frame.ts';
import type { OpenTurn } from '../turns/open-turn.ts';
import { Run, type RunDetails } from '../turns/run.ts';
import { currentRuntime, witness } from '../turns/runtime.ts';
import type { WaitingLoops } from '../turns/waiting-loops.ts';
import { type CallOptions, currentModelCall, OpenModelCall } from './open-model-call.ts';

/** A model call as a hook reports it. Only the first ending counts. */
export interface ClientCall {
  /** The context to make the call in. */
  frame: Frame;
  model: OpenModelCall;
  /** Records the response and leaves the turn open, for a hook that has yet to judge it. */
  hear(response: ModelResponse): void;
  /** For a whole response. Fails with `BlockedError` if it is a turn's answer and an output rule refuses it. */
  complete(response: ModelResponse): MaybePromise<void>;
  /** For a response that the application has already read, or given up on. */
  completeStreamed(response: ModelResponse, atMs?: number): void;
  /** With `mayRetry`, the turn stays open for a while, for the same request to be sent again. */
  fail(error: unknown, received?: ModelResponse, mayRetry?: boolean): void;
}

/** Where a request belongs: in a turn that is open, or in a new one with these details. */
export type Placement = { turn?: OpenTurn | undefined } & Pick<RunDetails, 'session' | 'start'>;

export interface StartOptions extends CallOptions {
  /** Given by a hook that knows better than this process's loops. */
  placement?: Placement | undefined;
  /** The same for a request and its retries. */
  requestKey?: (() => string) | undefined;
  /** The hook sees single requests, of which an outer hook's call takes only one at a time. */
  isRequest?: boolean | undefined;
  /** Whose API the call speaks, for when nothing says who serves it. */
  maker?: string | undefined;
}

/**
 * Starts recording a model call. Outside any turn the call opens one, which lasts until the model stops asking for
 * tools. Fails with `BlockedError` if an input rule or a budget refuses the call.
 */
export function startClientCall(seen: ModelRequest, options: StartOptions = {}): MaybePromise<ClientCall | undefined> {
  const runtime = currentRuntime();
  if (!runtime) return undefined;
  const here = currentFrame();
  const isChat = seen.operation !== 'embeddings';
  const outer = currentModelCall();
  const { isRequest = false } = options;
  if (isChat && outer && !outer.asked && !(isRequest && outer.isSent)) return assist(outer, here, seen, isRequest);

  const request = { ...seen, provider: seen.provider ?? options.maker };
  // A further call inside one that is recorded is a step of its own, beside that one.
  const frame = outer ? { ...here, span: outer.outer.span, model: undefined } : here;
  if (frame.turn && !frame.turn.ended) {
    showPrompt(frame, request);
    return open(new Run(frame.turn, frame), request, options);
  }
  const searching = isChat ? undefined : runtime.loops.searchingFor(lastUserText(request.input), frame.scope);
  if (searching) return open(new Run(searching, searching.frame), request, options);

  const { turn: resumed, ...placed }: Placement = options.placement ?? {
    turn: runtime.loops.resume(request.input, frame.scope, options.requestKey),
  };
  // Text that is embedded is no request of a user's.
  const input = isChat ? lastUserText(request.input) : undefined;
  const run = resumed ? new Run(resumed) : Run.start(runtime, frame, { ...placed, input, source: 'request' });
  showPrompt(run.frame, request);
  // Words that the user adds in the middle of a loop face the input rules too, as do those just before the last.
  const texts = new Set(isChat ? [...newUserTexts(request.input), input ?? resumed?.input] : []);
  if (resumed) texts.delete(resumed.input);
  const admitted = [...texts].reduce<MaybePromise<void>>(
    (before, text) => andThen(before, () => run.admit(text)),
    undefined,
  );
  return andThen(admitted, () => open(run, request, options, runtime.loops, frame));
}

function showPrompt(frame: Frame, request: ModelRequest): void {
  if (request.operation !== 'embeddings') witness(frame, () => ({ kind: 'prompt', request }));
}

/** An outer hook records the call, and this one adds what it sees. */
function assist(model: OpenModelCall, frame: Frame, request: ModelRequest, isRequest: boolean): ClientCall {
  model.describe(request);
  showPrompt(model.outer, request);
  model.isSent ||= isRequest;
  if (isRequest) model.onRequest?.(request);
  const hear = (response: ModelResponse, atMs?: number): void => model.hear(response, atMs);
  const fail = (_error: unknown, received?: ModelResponse): void => {
    if (received) hear(received);
    // The outer hook may try again.
    else if (isRequest) model.isSent = false;
  };
  return { frame, model, hear, complete: hear, completeStreamed: hear, fail };
}

/** With `loops`, the call is one of a loop that nothing wraps, whose turn waits there for the next. */
function open(
  run: Run,
  request: ModelRequest,
  options: StartOptions,
  loops?: WaitingLoops,
  here = run.frame,
): ClientCall {
  const { turn } = run;
  let model: OpenModelCall;
  try {
    model = new OpenModelCall(turn, { ...run.frame, ownsTool: here.ownsTool, client: undefined }, request, options);
  } catch (error) {
    run.fail(error);
    throw error;
  }
  let isSettled = false;
  const fail = (error: unknown, received: ModelResponse = {}, mayRetry = false): void => {
    if (isSettled) return;
    isSettled = true;
    model.end(received, { error });
    if (loops && mayRetry && options.requestKey) loops.awaitRetry(turn, options.requestKey(), error);
    else run.fail(error);
  };
  const hear = (response: ModelResponse, atMs?: number): void => {
    if (response.error === undefined) model.end(response, undefined, atMs);
    else fail(response.error, response);
  };
  /** Whether the turn is over. */
  const end = (response: ModelResponse, atMs?: number): boolean => {
    hear(response, atMs);
    if (isSettled) return false;
    isSettled = true;
    const due = loops ? (model.asked ?? []).filter(({ refused }) => !refused) : [];
    if (due.length > 0) loops?.awaitResults(turn, due);
    return due.length === 0;
  };
  return {
    frame: model.frame,
    model,
    hear,
    complete: (response) => (end(response) ? run.conclude(turn.lastModelText) : undefined),
    completeStreamed: (response, atMs) =>
      end(response, atMs) ? run.concludeStreamed(turn.lastModelText, atMs) : undefined,
    fail,
  };
}
