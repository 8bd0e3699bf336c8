import { IdleWatch } from '../../record/idle-watch.ts';
import { lastUserText, textMessage } from '../../record/messages.ts';
import type { ModelResponse } from '../../record/model-exchange.ts';
import { OpenModelCall } from '../../record/open-model-call.ts';
import { Run } from '../../record/run.ts';
import { runTool } from '../../record/run-tool.ts';
import { currentFrame, inFrame, type Runtime, state } from '../../record/state.ts';
import { safely } from '../../warn.ts';
import { at } from '../hooking/patch.ts';
import { recordAnswers, recordStepApprovals } from './approvals.ts';
import { executeMasked } from './mask-tool.ts';
import { type AiPart, type AiPrompt, type AiUsage, readMessage, readPrompt, readUsage } from './messages.ts';

/** The fields that Navlog reads, of any of the library's events. */
export interface AiEvent extends AiPrompt {
  callId: string;
  operationId?: string;
  functionId?: string;
  provider?: string;
  modelId?: string;
  tools?: unknown;
  promptMessages?: AiPrompt['messages'];
  content?: readonly AiPart[];
  objectText?: string;
  usage?: AiUsage;
  finishReason?: string;
  responseId?: string;
  response?: { id?: string; modelId?: string };
  toolCall?: AiPart['toolCall'];
  toolOutput?: { output?: unknown };
  error?: unknown;
  reason?: unknown;
}

interface StreamPart {
  type: string;
  delta?: string;
  error?: unknown;
}

/** One call of `generateText`, `streamText`, `generateObject` or `streamObject`. */
export class AiRun {
  /** Whether the answer can still be withheld when the model has given it. */
  readonly #holdsAnswer: boolean;
  readonly #run: Run;
  readonly #watch: IdleWatch;
  readonly #onEnd: () => void;
  readonly #outputs = new Map<string | undefined, (output: unknown) => void>();
  #admitted: Promise<void> | undefined;
  #tools: unknown;
  #model: OpenModelCall | undefined;
  #streamed = '';
  #working = 0;
  #failure: { error: unknown } | undefined;

  constructor(runtime: Runtime, event: AiEvent, onEnd: () => void) {
    this.#run = Run.start(runtime, currentFrame(), { input: lastUserText(readPrompt(event)), name: event.functionId });
    this.#holdsAnswer = event.operationId === 'ai.generateText';
    this.#tools = event.tools;
    this.#onEnd = onEnd;
    // The library says nothing when the reader of a stream walks away.
    this.#watch = new IdleWatch((idleSinceMs) => this.end(undefined, idleSinceMs));
    inFrame(this.#run.frame, () => recordAnswers(event.messages ?? []));
  }

  startStep({ tools }: AiEvent): void {
    this.#tools = tools ?? this.#tools;
  }

  /** Objects are generated with no hook that could stop them, so their checks can only observe. */
  startObjectStep(event: AiEvent): void {
    this.#run.observeInput();
    state.frames.enterWith(this.#startModel(event).frame);
  }

  #startModel(event: AiEvent): OpenModelCall {
    const input = safely('a model request', () =>
      readPrompt({ ...event, messages: event.promptMessages ?? event.messages }),
    );
    const request = { provider: event.provider?.split('.')[0], model: event.modelId, input: input ?? [] };
    this.#model?.end(this.#received(), this.#failure);
    this.#streamed = '';
    this.#failure = undefined;
    this.#model = new OpenModelCall(this.#run.turn, this.#run.frame, request);
    return this.#model;
  }

  async callModel<T>(event: AiEvent, execute: () => PromiseLike<T>): Promise<T> {
    await this.#work(() => this.#admit());
    const call = this.#startModel(event);
    const ownsTool = (name: string): boolean => at(this.#tools, `${name}.execute`) !== undefined;
    let result: T;
    try {
      result = await this.#work(() => inFrame({ ...call.frame, ownsTool }, execute));
    } catch (error) {
      this.#failure = { error };
      call.end({}, this.#failure);
      throw error;
    }
    const { stream, content } = result as { stream?: ReadableStream<StreamPart>; content?: AiPart[] };
    if (stream) return { ...result, stream: this.#tap(stream) };
    if (this.#holdsAnswer && content) await this.#review(content, result);
    return result;
  }

  endModel({ content, objectText, usage, finishReason, response, responseId, modelId }: AiEvent): void {
    const output = objectText
      ? textMessage('assistant', objectText)
      : readMessage({ role: 'assistant', content: [...(content ?? [])] });
    const ids = { model: response?.modelId ?? modelId, responseId: response?.id ?? responseId };
    this.#model?.end({ ...ids, finishReason, output: [output], usage: readUsage(usage) }, this.#failure);
  }

  callTool<T>({ toolCall }: AiEvent, callId: string, execute: () => PromiseLike<T>): Promise<T> {
    const name = toolCall?.toolName ?? '';
    const request = { hook: 'ai', name, callId, arguments: toolCall?.input, mask: (output: unknown) => output };
    // The tool's output arrives in an event that follows this call's return, so the call returns before its span ends.
    return new Promise((resolve, reject) => {
      const run = async (): Promise<unknown> => {
        const outcome = await executeMasked(Reflect.get(this.#tools ?? {}, name), execute);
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
    this.#model?.end(this.#received(), failure, atMs);
    if (failure) this.#run.fail(failure.error);
    else this.#run.concludeStreamed(this.#run.turn.lastModelText, atMs);
  }

  /** A streamed run moves only while it is read, so with no model or tool at work it may have been left. */
  async #work<T>(work: () => PromiseLike<T>): Promise<T> {
    this.#working++;
    this.#watch.busy();
    try {
      return await work();
    } finally {
      if (--this.#working === 0 && !this.#holdsAnswer) this.#watch.idle();
    }
  }

  #admit(): Promise<void> {
    this.#admitted ??= (async () => this.#run.admit())();
    return this.#admitted;
  }

  /** This is the last point at which an error reaches the caller: the library swallows those of its events. */
  async #review(content: AiPart[], result: unknown): Promise<void> {
    if (!this.#run.turn.runtime.gate || content.some((part) => part.type === 'tool-call' && !part.providerExecuted))
      return;
    type Counts = Record<string, number | undefined>;
    const { usage, response } = result as {
      usage?: Record<string, Counts | undefined>;
      response?: AiEvent['response'];
    };
    const { total: inputTokens, cacheRead: cachedInputTokens, cacheWrite: cacheWriteTokens } = usage?.inputTokens ?? {};
    const { total: outputTokens, reasoning: reasoningTokens } = usage?.outputTokens ?? {};
    this.#model?.end({
      model: response?.modelId,
      responseId: response?.id,
      output: [readMessage({ role: 'assistant', content })],
      usage: { inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens, reasoningTokens },
    });
    await this.#run.conclude(this.#run.turn.lastModelText);
  }

  #received(): ModelResponse {
    return { output: this.#streamed ? [textMessage('assistant', this.#streamed)] : [] };
  }

  #tap(stream: ReadableStream<StreamPart>): ReadableStream<StreamPart> {
    const reader = stream.getReader();
    const pull = async (controller: ReadableStreamDefaultController<StreamPart>): Promise<void> => {
      const { done, value } = await this.#work(() => reader.read()).catch((error) => {
        this.#failure = { error };
        throw error;
      });
      if (value?.type === 'text-delta') this.#streamed += value.delta ?? '';
      if (value?.type === 'error') this.#failure = { error: value.error };
      if (done) controller.close();
      else controller.enqueue(value);
    };
    return new ReadableStream({ pull, cancel: (reason) => reader.cancel(reason) }, { highWaterMark: 0 });
  }
}
