import { lastUserText, textMessage } from '../../messages/messages.ts';
import type { ModelRequest } from '../../messages/model-exchange.ts';
import { places } from '../../record/steps/place.ts';
import { runTool } from '../../record/tools/run-tool.ts';
import { currentFrame, inFrame } from '../../record/turns/frame.ts';
import { IdleWatch } from '../../record/turns/idle-watch.ts';
import { Run } from '../../record/turns/run.ts';
import type { Runtime } from '../../record/turns/runtime.ts';
import { promised } from '../../support/maybe-promise.ts';
import { safely } from '../../warn.ts';
import { FrameworkCall } from '../framework-call.ts';
import { recordAnswers, recordStepApprovals } from './approvals.ts';
import { gatherParts, type ProviderReply, readReply, type StreamPart } from './gather.ts';
import { executeMasked } from './mask-tool.ts';
import { type AiPart, type AiPrompt, type AiUsage, readPrompt, readUsage } from './messages.ts';

/** The fields that Navlog reads, of any of the library's events. */
export interface AiEvent extends AiPrompt {
  callId: string;
  aiVersion?: string;
  recordInputs?: boolean;
  operationId?: string;
  functionId?: string;
  provider?: string;
  modelId?: string;
  tools?: Record<string, { execute?: unknown }>;
  promptMessages?: AiPrompt['messages'];
  content?: readonly AiPart[];
  objectText?: string;
  usage?: AiUsage;
  finishReason?: string;
  response?: { id?: string; modelId?: string };
  toolCall?: AiPart['toolCall'];
  toolOutput?: { output?: unknown };
  error?: unknown;
  reason?: unknown;
}

/** One call of `generateText`, `streamText`, `generateObject` or `streamObject`. */
export class AiRun {
  /** Whether the application sees nothing before the run has ended. */
  readonly #isWhole: boolean;
  /** With `recordInputs: false` the events hold no prompt, tools or arguments. */
  readonly #isBlind: boolean;
  readonly #run: Run;
  readonly #watch: IdleWatch;
  readonly #onEnd: () => void;
  readonly #outputs = new Map<string | undefined, (output: unknown) => void>();
  #admitted: Promise<void> | undefined;
  #tools: AiEvent['tools'];
  #call: FrameworkCall | undefined;
  #working = 0;
  #failure: { error: unknown } | undefined;

  constructor(runtime: Runtime, event: AiEvent, onEnd: () => void) {
    this.#run = Run.start(runtime, currentFrame(), { input: lastUserText(readPrompt(event)), name: event.functionId });
    this.#isWhole = event.operationId === 'ai.generateText';
    this.#isBlind = event.recordInputs === false;
    this.#tools = event.tools;
    this.#onEnd = onEnd;
    // The library says nothing when the reader of a stream walks away.
    this.#watch = new IdleWatch((idleSinceMs) => this.end(undefined, idleSinceMs));
    inFrame(this.#run.frame, () => recordAnswers(event.messages ?? []));
  }

  startStep({ tools }: AiEvent): void {
    this.#tools = tools ?? this.#tools;
  }

  /** No hook encloses the model call for an object. This event comes just before it, in the same context. */
  async startObjectStep(event: AiEvent): Promise<void> {
    const frame = { ...this.#run.frame };
    places.enterWith(frame);
    try {
      Object.assign(frame, (await this.#startModel(event))?.frame);
      // The wire is the last that can withhold the answer.
      this.#run.turn.streams ||= this.#run.ownsTurn;
    } catch (error) {
      failOnRead(event.promptMessages, error);
    }
  }

  async endObjectStep({ objectText, usage, finishReason, response }: AiEvent): Promise<void> {
    const output = objectText ? [textMessage('assistant', objectText)] : [];
    const reply = { model: response?.modelId, responseId: response?.id, finishReason, output, usage: readUsage(usage) };
    this.#call?.end(undefined, undefined, () => reply);
    const { turn } = this.#run;
    if (!this.#call?.isRead || !this.#run.ownsTurn || !(await turn.holdsText())) return;
    // A rule's reply is no object, and the library's failure to parse it is not the turn's.
    const refusal = await turn.checkAnswer(turn.lastModelText, true);
    if (refusal) turn.end({ answer: refusal.text });
  }

  async callModel<T>(event: AiEvent, execute: () => PromiseLike<T>): Promise<T> {
    const call = await this.#work(() => this.#startModel(event));
    if (!call) return execute();
    // What the input rules say of a prompt that only the wire saw comes before any reply.
    const ask = (): Promise<T> => promised(async () => execute()).finally(() => this.#admitted);
    if (!this.#isWhole) {
      const result = await this.#work(() => call.send(ask));
      return { ...result, stream: this.#relay(call, Object(result).stream) };
    }
    const result = await call.respond(ask, (reply) => readReply(reply as ProviderReply));
    // This is the last point at which an error reaches the caller: the library swallows those of its events.
    const isLast = call.model.asked?.every(({ refused }) => refused);
    if (isLast && this.#run.turn.runtime.gate) await this.#run.conclude(this.#run.turn.lastModelText);
    return result;
  }

  callTool<T>({ toolCall }: AiEvent, callId: string, execute: () => PromiseLike<T>): Promise<T> {
    const name = toolCall?.toolName ?? '';
    const args = this.#isBlind ? this.#run.turn.asked.find({ tool: name, callId })?.arguments : toolCall?.input;
    const request = { hook: 'ai', name, callId, arguments: args };
    const tool = this.#tools?.[name];
    // The tool's output arrives in an event that follows this call's return, so the call returns before its span ends.
    return new Promise((resolve, reject) => {
      const run = async (): Promise<unknown> => {
        // The wire masks a result on its way to the model.
        const outcome = await (!tool && this.#call?.isRead ? execute() : executeMasked(tool, execute));
        const output = new Promise((deliver) => this.#outputs.set(callId, deliver));
        resolve(outcome);
        return output;
      };
      this.#admit()
        .then(() => this.#work(async () => inFrame(this.#run.frame, () => runTool(request, run))))
        .catch(reject);
    });
  }

  endTool({ toolCall, toolOutput }: AiEvent): void {
    this.#outputs.get(toolCall?.toolCallId)?.(toolOutput?.output);
    this.#outputs.delete(toolCall?.toolCallId);
  }

  endStep({ content = [] }: AiEvent): void {
    inFrame(this.#run.frame, () => recordStepApprovals([...content]));
  }

  end(failure = this.#failure, atMs?: number): void {
    this.#watch.stop();
    this.#onEnd();
    this.#call?.end(failure, atMs);
    if (failure) this.#run.fail(failure.error);
    else this.#run.concludeStreamed(this.#run.turn.lastModelText, atMs);
  }

  async #startModel(event: AiEvent): Promise<FrameworkCall | undefined> {
    await this.#admit();
    const input = safely('a model request', () =>
      readPrompt({ ...event, messages: event.promptMessages ?? event.messages }),
    );
    const request = { provider: event.provider?.split('.')[0], model: event.modelId, input: input ?? [] };
    this.#call?.end(this.#failure);
    this.#failure = undefined;
    const ownsTool = (name: string): boolean => typeof this.#tools?.[name]?.execute === 'function';
    const onWire = this.#isBlind && !this.#call ? (seen: ModelRequest): void => this.#admitSeen(seen) : undefined;
    this.#call = await inFrame(this.#run.frame, () => FrameworkCall.start(request, { ownsTool, onWire }));
    return this.#call;
  }

  /** A streamed run moves only while it is read, so with no model or tool at work it may have been left. */
  async #work<T>(work: () => PromiseLike<T>): Promise<T> {
    this.#working++;
    this.#watch.busy();
    try {
      return await work();
    } finally {
      if (--this.#working === 0 && !this.#isWhole) this.#watch.idle();
    }
  }

  #admit(): Promise<void> {
    this.#admitted ??= promised(() => this.#run.admit());
    return this.#admitted;
  }

  /** Throws to stop the request, where the rules answer at once. */
  #admitSeen({ input }: ModelRequest): void {
    try {
      this.#admitted = Promise.resolve(this.#run.admit(lastUserText(input)));
    } catch (error) {
      this.#admitted = Promise.reject(error);
      throw error;
    } finally {
      this.#admitted?.catch(() => {});
    }
  }

  #relay(call: FrameworkCall, stream: ReadableStream<StreamPart>): ReadableStream<StreamPart> {
    const reader = stream.getReader();
    const next = async (): Promise<IteratorResult<StreamPart>> => {
      const read = await reader.read();
      if (read.value?.type === 'error') this.#failure = { error: read.value.error };
      return read as IteratorResult<StreamPart>;
    };
    const parts = call.relay({ next }, gatherParts());
    const pull = async (controller: ReadableStreamDefaultController<StreamPart>): Promise<void> => {
      const { done, value } = await this.#work(() => parts.next()).catch((error) => {
        this.#failure = { error };
        throw error;
      });
      if (done) controller.close();
      else controller.enqueue(value);
    };
    return new ReadableStream({ pull, cancel: (reason) => reader.cancel(reason) }, { highWaterMark: 0 });
  }
}

/** The library swallows what its events throw. The prompt is the one that the provider is about to read, and can throw. */
function failOnRead(prompt: object | undefined, error: unknown): void {
  const get = (): never => {
    throw error;
  };
  if (prompt) Object.defineProperty(prompt, 0, { get });
}
