import { withUsage } from '../messages/estimate-usage.ts';
import { textOf, toolCallsOf } from '../messages/messages.ts';
import type { ModelRequest, ModelResponse } from '../messages/model-exchange.ts';
import { isBlocked } from '../record/gate/blocked-error.ts';
import type { LoadedGate } from '../record/gate/gate.ts';
import { isLeftToHook, judgeAsked } from '../record/models/judge-asked.ts';
import type { OpenModelCall } from '../record/models/open-model-call.ts';
import { currentModelCall } from '../record/models/open-model-call.ts';
import { type ClientCall, startClientCall } from '../record/models/start-client-call.ts';
import { refuseAll, toAskedCall } from '../record/turns/asked-calls.ts';
import { type Frame, inFrame } from '../record/turns/frame.ts';
import { checkOutgoing } from '../record/turns/run.ts';
import { loadedGate } from '../record/turns/runtime.ts';
import { tapIterator } from '../record/turns/tap-iterator.ts';
import { toText } from '../support/to-text.ts';
import { safely } from '../warn.ts';

export interface FrameworkCallOptions {
  /** Whether the framework's hook on a tool will judge its calls as they run. */
  ownsTool?: ((name: string) => boolean) | undefined;
  /** Whether a tool only carries structured output. */
  isOutput?: ((name: string) => boolean) | undefined;
  /** Gets the request as the wire reads it, before it is sent. To throw refuses it. */
  onWire?: ((request: ModelRequest) => void) | undefined;
}

/** Puts a framework's stream of one reply together. */
export interface Gatherer<Item> {
  /** Returns the tools that the item asks for, or begins to. */
  add(item: Item): string[];
  response(): ModelResponse;
}

/** Whether the caller is a model that a hooked one has handed its call to. */
export function isDelegated(): boolean {
  const model = currentModelCall();
  return model?.onRequest !== undefined && !model.asked;
}

/**
 * A call of a framework's model. Where the wire reads it, the wire judges the reply and can rewrite it. What it did not
 * see is judged here, before the framework gets it, and a refusal is a `BlockedError`.
 */
export class FrameworkCall {
  /** The context to make the call in. */
  readonly frame: Frame;
  readonly model: OpenModelCall;
  /** Whether the wire has read the request. */
  isRead = false;
  /** Whether what the model says must wait for its verdict. */
  isHeld: boolean;
  readonly #call: ClientCall;
  readonly #request: ModelRequest;
  readonly #gate: LoadedGate | undefined;
  readonly #isOutput: (name: string) => boolean;
  #delayed: Array<() => unknown> = [];
  #received: () => ModelResponse = () => ({});

  /** Rejects when an input rule or a budget refuses the call. */
  static async start(request: ModelRequest, options: FrameworkCallOptions): Promise<FrameworkCall | undefined> {
    const gate = await loadedGate();
    const call = await startClientCall(request);
    return call && new FrameworkCall(call, request, gate, options);
  }

  private constructor(
    call: ClientCall,
    request: ModelRequest,
    gate: LoadedGate | undefined,
    options: FrameworkCallOptions,
  ) {
    const { model } = call;
    this.model = model;
    this.isHeld = gate?.stopsAnswers === true;
    this.#call = call;
    this.#request = request;
    this.#gate = gate;
    this.#isOutput = (name) => options.isOutput?.(name) === true && !gate?.knowsTool(name);
    this.frame = { ...call.frame, ownsTool: (name) => options.ownsTool?.(name) === true || this.#isOutput(name) };
    model.onRequest = (seen) => {
      this.isRead = true;
      options.onWire?.(seen);
    };
  }

  /** For a reply that comes whole. */
  async respond<Reply>(ask: () => PromiseLike<Reply>, read: (reply: Reply) => ModelResponse): Promise<Reply> {
    const reply = await this.send(ask);
    this.#received = () => read(reply);
    await this.#judge(this.#delayed.length > 0);
    await this.#call.complete({});
    await this.#release();
    return reply;
  }

  /** Makes the request, and records its failure. */
  async send<T>(ask: () => PromiseLike<T>): Promise<T> {
    try {
      return await inFrame(this.frame, ask);
    } catch (error) {
      this.end({ error });
      throw error;
    }
  }

  /** Passes a stream on. From the first item that a rule could refuse, the rest waits until the whole is judged. */
  async *relay<Item>(source: AsyncIterator<Item>, gatherer: Gatherer<Item>): AsyncGenerator<Item> {
    this.#received = () => gatherer.response();
    let isReading = true;
    const items = tapIterator(source, {
      around: (read) => inFrame(this.frame, read),
      item: (item) => {
        const tools = gatherer.add(item);
        this.isHeld ||= this.#gate?.stopsCalls === true && tools.some((name) => !isLeftToHook(this.frame, name));
      },
      end: (atMs) => (isReading ? undefined : this.end(undefined, atMs)),
      fail: (error) => this.end({ error }),
    });
    const held: Item[] = [];
    for await (const item of items) {
      if (this.isHeld) held.push(item);
      else {
        isReading = false;
        yield item;
        isReading = true;
      }
    }
    await this.#judge(true);
    this.#call.completeStreamed({});
    await this.#release();
    yield* held;
  }

  /** For another way that the reply goes out, such as a callback for each token. */
  async whenJudged(tell: () => unknown): Promise<void> {
    if (this.isHeld) this.#delayed.push(tell);
    else await tell();
  }

  /** Records what was received, and judges nothing. Safe to repeat. */
  end(failure?: { error: unknown }, atMs?: number, received = this.#received): void {
    const response = this.#count(safely('a model response', received) ?? {});
    if (failure) this.#call.fail(failure.error, response);
    else this.#call.completeStreamed(response, atMs);
  }

  /** A model with no name has no price, so only a budget has a use for an estimate. */
  #count(response: ModelResponse): ModelResponse {
    const isWanted = !this.isRead && (this.#gate ?? this.#request.model) !== undefined;
    return isWanted ? withUsage(this.#request, response) : response;
  }

  async #release(): Promise<void> {
    this.isHeld = false;
    for (const tell of this.#delayed.splice(0)) await tell();
  }

  async #judge(isStreamed: boolean): Promise<void> {
    const { model } = this;
    const { turn } = model;
    const gate = this.#gate;
    try {
      // A reply that cannot be read cannot be judged, and must not pass where that matters.
      const response = gate?.stopsCalls ? this.#received() : (safely('a model response', this.#received) ?? {});
      this.#call.hear(this.#count(response));
      const { output = [] } = response;
      this.#addUnheard(output);
      const structured = model.asked?.find(({ name, refused }) => !refused && this.#isOutput(name));
      if (structured) {
        // It is the answer, and no result will come for it.
        structured.refused = true;
        turn.lastModelText = toText(structured.arguments);
      }
      if (!gate) return;
      const text = [...output.map(textOf), structured && turn.lastModelText].filter(Boolean).join('\n');
      if (isStreamed || turn.streams || output.length > 1) await checkOutgoing(turn, text);
      await judgeAsked(gate, model, this.frame);
    } catch (error) {
      if (isBlocked(error)) refuseAll(model.asked);
      this.#call.fail(error);
      throw error;
    }
  }

  /** A framework may find calls in what the wire took for text. */
  #addUnheard(output: NonNullable<ModelResponse['output']>): void {
    const { turn, asked = [] } = this.model;
    const unheard = toolCallsOf(output)
      .filter((call) => !asked.some(({ id, name }) => id === call.id || name === call.name))
      .map((call) => toAskedCall(call, turn.runtime.now()));
    asked.push(...unheard);
    turn.asked.add(unheard);
  }
}
