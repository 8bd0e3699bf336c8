import type { ModelRequest } from '../../record/model-exchange.ts';
import { startClientCall } from '../../record/start-client-call.ts';
import { type Frame, inFrame, state } from '../../record/state.ts';
import { tapIterator } from '../../record/tap-iterator.ts';
import { safely } from '../../warn.ts';
import { patch } from '../hooking/patch.ts';
import { hookedToolsOf, watchBindings } from './bound-tools.ts';
import { type LangChainMessage, type MessageLike, readMessage, readResponse } from './messages.ts';

interface ChatModel {
  getLsParams(options: unknown): { ls_provider?: string; ls_model_name?: string };
}

interface Chunk extends LangChainMessage {
  concat?(next: Chunk): Chunk;
}

type Generated = { generations: Array<Array<{ message?: LangChainMessage }>> };
type ModelInput = string | MessageLike[] | { toChatMessages(): MessageLike[] };

/** Hooks the base class of every provider's chat model. A cached answer is no model call, and does not pass here. */
export function hookChatModels(prototype: object | undefined): void {
  patch<ChatModel, [MessageLike[][], ...unknown[]], Promise<Generated>>(prototype, '_generateUncached', (generate) => {
    return async function (...args) {
      const [[messages, ...others], options] = args;
      // Several prompts at once are several calls, which the provider's own client reports.
      const request = messages && others.length === 0 ? readRequest(this, messages, options) : undefined;
      const call = request && (await startClientCall(request));
      if (!call) return generate.apply(this, args);
      const generated = await inFrame(frameOf(call.frame, this, options), () => generate.apply(this, args)).catch(
        (error) => {
          call.fail(error);
          throw error;
        },
      );
      await call.complete(safely('a model response', () => readResponse(generated.generations[0]?.[0]?.message)) ?? {});
      return generated;
    };
  });

  // Every model's constructor calls this, which shows its class before any tool is bound to it.
  if (!prototype || '_addVersion' in prototype) {
    patch<object, unknown[], void>(prototype, '_addVersion', (addVersion) => {
      return function (...args) {
        safely('a model', () => watchBindings(this));
        addVersion.apply(this, args);
      };
    });
  }

  patch<ChatModel, [ModelInput, unknown], AsyncGenerator<Chunk>>(prototype, '_streamIterator', (stream) => {
    return async function* (input, options) {
      const request = readRequest(this, input, options);
      const call = request && (await startClientCall(request));
      if (!call) return yield* stream.call(this, input, options);
      const frame = frameOf(call.frame, this, options);
      let whole: Chunk | undefined;
      yield* tapIterator(stream.call(this, input, options), {
        around: (read) => inFrame(frame, read),
        item(chunk): void {
          whole = whole?.concat?.(chunk) ?? chunk;
        },
        end: (atMs) => call.completeStreamed(readResponse(whole), atMs),
        fail: (error) => call.fail(error, readResponse(whole)),
      });
    };
  });
}

function frameOf(frame: Frame, model: ChatModel, options: unknown): Frame {
  watchBindings(model);
  const hooked = hookedToolsOf(model, Object(options).tools);
  return { ...frame, ownsTool: (name) => hooked.includes(name) };
}

function readRequest(model: ChatModel, input: ModelInput, options: unknown): ModelRequest | undefined {
  if (!state.runtime) return undefined;
  return safely('a model request', () => {
    const messages = typeof input === 'string' ? [input] : Array.isArray(input) ? input : input.toChatMessages();
    const { ls_provider, ls_model_name } = model.getLsParams(options ?? {});
    return { provider: ls_provider?.toLowerCase(), model: ls_model_name, input: messages.map(readMessage) };
  });
}
