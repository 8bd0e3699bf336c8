import { GEN_AI } from '../../conventions.ts';
import { textOf, toolCallsOf } from '../../messages/messages.ts';
import type { ModelRequest, ModelResponse } from '../../messages/model-exchange.ts';
import { safely } from '../../warn.ts';
import type { Gate, GatedModelCall } from '../gate/gate.ts';
import type { Storage } from '../gate/sighting.ts';
import { startSpan } from '../steps/spans.ts';
import type { StepSpan } from '../steps/step-span.ts';
import { inferTools } from '../tools/unseen-tools.ts';
import { type AskedCall, toAskedCall } from '../turns/asked-calls.ts';
import { currentFrame, type Frame, inFrame } from '../turns/frame.ts';
import type { OpenTurn } from '../turns/open-turn.ts';
import { recordStep, witness } from '../turns/runtime.ts';
import { setRequest, setResponse } from './model-spans.ts';

export interface CallOptions {
  /** The account is the application's own, which outranks what the wire shows. A framework's does not. */
  declared?: boolean | undefined;
  /** A client is repeating a request by itself. */
  isRetry?: boolean | undefined;
}

export interface ModelFrame extends Frame {
  /** A model call that an outer hook is already recording. */
  model?: OpenModelCall | undefined;
}

export function currentModelCall(): OpenModelCall | undefined {
  const frame: ModelFrame = currentFrame();
  return frame.model;
}

/** A model call in flight. Making one throws if a budget refuses the call. */
export class OpenModelCall {
  /** The context to make the call in, which tells inner hooks that it is being recorded. */
  readonly frame: ModelFrame;
  readonly outer: Frame;
  readonly turn: OpenTurn;
  /** The tools on offer, where a hook has seen them. */
  tools: ModelRequest['tools'];
  ended = false;
  /** Whether a request for it is on the wire. */
  isSent = false;
  /** For the framework's hook that made the call: told of the request as the wire reads it. To throw refuses it. */
  onRequest: ((request: ModelRequest) => void) | undefined;
  /** The tool calls in the response, once it is heard. */
  asked: AskedCall[] | undefined;
  #heard: { response: ModelResponse; atMs: number } | undefined;
  #storage: Storage;
  readonly #declared: boolean;
  readonly #isChat: boolean;
  readonly #span: StepSpan;
  readonly #call: GatedModelCall;
  readonly #gate: Gate | undefined;

  constructor(turn: OpenTurn, outer: Frame, request: ModelRequest, { declared = false, isRetry }: CallOptions = {}) {
    const { operation = 'chat', provider, model, server, input } = request;
    this.outer = outer;
    this.turn = turn;
    this.tools = request.tools;
    this.#storage = { follows: request.follows, isStored: request.isStored };
    this.#declared = declared;
    this.#isChat = operation === 'chat';
    this.#call = { turn, provider, model, server, counts: this.#isChat && !isRetry };
    this.#gate = turn.runtime.gate;
    if (!turn.asked.isEmpty) safely('tool results', () => inferTools(turn, outer, input));
    if (this.#gate) inFrame(outer, () => this.#gate?.beforeModel(this.#call));
    this.#span = setRequest(startSpan(turn.runtime, outer, model ? `${operation} ${model}` : operation), request);
    this.frame = { ...outer, turn, span: this.#span, model: this };
  }

  /** Adds what a hook further in saw of the same request. */
  describe(request: ModelRequest): void {
    const { provider = request.provider, model = request.model } = this.#declared ? this.#call : request;
    Object.assign(this.#call, { provider: provider ?? this.#call.provider, model: model ?? this.#call.model });
    this.tools = request.tools ?? this.tools;
    this.#storage = { follows: request.follows, isStored: request.isStored };
    this.#call.server = request.server ?? this.#call.server;
    const isOwnInputKept =
      this.#declared && (GEN_AI.inputMessages in this.#span.attributes || this.#span.unwritten !== undefined);
    setRequest(this.#span, {
      ...request,
      provider,
      model,
      ...(isOwnInputKept && { input: [], system: undefined, bodyLength: 0 }),
    });
  }

  /** Takes note of what the model said. The first account stands, which is that of the hook nearest to the model. */
  hear(response: ModelResponse, atMs = this.turn.runtime.now()): void {
    if (this.#heard) return;
    this.#heard = { response, atMs };
    this.noteCalls(response);
  }

  /** Also for a reply that comes after its call was given up, whose tool calls must be judged all the same. */
  noteCalls(response: ModelResponse): void {
    for (const { id } of this.asked ?? []) this.turn.asked.take({ callId: id });
    this.asked = [];
    if (!this.#isChat) return;
    safely('a model response', () => {
      const { output = [] } = response;
      this.asked = toolCallsOf(output).map((call) => {
        const asked = toAskedCall(call, this.turn.runtime.now());
        // The recorded message must carry the id that its verdict and its tool step will.
        call.id = asked.id;
        return asked;
      });
      this.turn.asked.add(this.asked);
      this.turn.lastModelText = this.asked.length > 0 ? undefined : textOf(output[0]);
      witness(this.outer, () => ({ kind: 'reply', response, asked: this.asked ?? [], ...this.#storage }));
    });
  }

  /** Safe to repeat: the first ending stands. A failed call keeps what it had received. */
  end(reported: ModelResponse, failure?: { error: unknown }, atMs?: number): void {
    if (this.ended) return;
    this.ended = true;
    this.hear(reported, atMs);
    const { response: heard = reported, atMs: heardAtMs } = this.#heard ?? {};
    const response = this.#declared ? fillGaps(reported, heard) : fillGaps(heard, reported);
    setResponse(this.#span, response);
    if (failure) this.#span.fail(failure.error);
    this.#span.end(heardAtMs);
    this.#settle(this.#call, response, failure !== undefined);
    for (const other of response.consulted ?? []) {
      const request = { ...this.#call, model: other.model, input: [] };
      recordStep(`chat ${other.model}`, (span) => setResponse(setRequest(span, request), other), this.outer);
      this.#settle({ ...this.#call, counts: false }, other, false);
    }
  }

  #settle(call: GatedModelCall, response: ModelResponse, failed: boolean): void {
    if (!this.#gate) return;
    const { model = call.model, usage, cost, serviceTier, speed } = response;
    const result = { model, usage, cost, serviceTier, speed, failed };
    safely('usage', () => inFrame(this.outer, () => this.#gate?.afterModel(call, result)));
  }
}

function fillGaps(response: ModelResponse, other: ModelResponse): ModelResponse {
  if (response === other) return response;
  const known = Object.entries(response).filter(([, value]) => value !== undefined);
  const isCounted = (account: ModelResponse): boolean => account.usage !== undefined && !account.estimated;
  const { usage, estimated } = [response, other].find(isCounted) ?? (response.usage ? response : other);
  return {
    ...other,
    ...Object.fromEntries(known),
    usage,
    estimated,
    output: response.output?.length ? response.output : other.output,
  };
}
