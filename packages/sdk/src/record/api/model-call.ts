import { type Cost, type Messages, toMessages, type Usage } from '../../messages/messages.ts';
import type { ModelResponse } from '../../messages/model-exchange.ts';
import { andThen, attempt, isAsyncFunction, promised } from '../../support/maybe-promise.ts';
import { safely } from '../../warn.ts';
import { startClientCall } from '../models/start-client-call.ts';
import { inFrame } from '../turns/frame.ts';

export interface ModelCallOptions {
  model: string;
  provider?: string | undefined;
  system?: string | undefined;
  input?: Messages | undefined;
}

export interface ModelReport {
  /** By default the callback's result, when that is a string. */
  output?: Messages | undefined;
  usage?: Usage | undefined;
  /** What the call cost, where you know better than the price list. */
  cost?: Cost | undefined;
  /** The model that answered, where it differs from the one asked for. */
  model?: string | undefined;
  responseId?: string | undefined;
  finishReason?: string | undefined;
}

/**
 * Records a call of a model client that Navlog does not hook. Later reports add to earlier ones.
 *
 * @example
 * const text = await modelCall({ provider: 'ollama', model: 'qwen3', input: question }, async (report) => {
 *   const reply = await ask(question);
 *   report({ usage: { inputTokens: reply.prompt_eval_count, outputTokens: reply.eval_count } });
 *   return reply.response;
 * });
 */
export function modelCall<T>(options: ModelCallOptions, work: (report: (details: ModelReport) => void) => T): T {
  const reported: ModelReport = {};
  const report = (details: ModelReport): void => void Object.assign(reported, details);
  const response = (result?: unknown): ModelResponse => {
    const output = reported.output ?? (typeof result === 'string' ? result : undefined);
    return { ...reported, output: safely('a model response', () => toMessages(output, 'assistant')) };
  };
  const play = (): unknown => {
    const input = safely('a model request', () => toMessages(options.input, 'user')) ?? [];
    return andThen(
      startClientCall(
        { provider: options.provider, model: options.model, system: options.system, input },
        { declared: true },
      ),
      (call): unknown => {
        if (!call) return work(report);
        return attempt<unknown, unknown>(
          () => inFrame(call.frame, () => work(report)),
          (result) => andThen(call.complete(response(result)), () => result),
          (error) => call.fail(error, response()),
        );
      },
    );
  };
  return (isAsyncFunction(work) ? promised(play) : play()) as T;
}
