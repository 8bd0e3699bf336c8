import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessageChunk } from '@langchain/core/messages';
import { ChatGenerationChunk } from '@langchain/core/outputs';
import { Usage } from '@openai/agents';
import { MockLanguageModelV4 } from 'ai/test';

// Models of each framework that make no request, and so stand for the providers that the wire cannot read. Each takes a
// reply as the loopback model's `queue` does. A stream waits for `until` after its first piece of text.

async function* pieces({ text = [], until }) {
  for (const piece of text) {
    yield piece;
    await until;
  }
}

export function mockModel(reply) {
  const calls = (reply.calls ?? []).map(({ id, name, args }) => ({
    type: 'tool-call',
    toolCallId: id,
    toolName: name,
    input: JSON.stringify(args),
  }));
  const usage = { inputTokens: { total: 100 }, outputTokens: { total: 20 } };
  const ending = { usage, finishReason: { unified: calls.length > 0 ? 'tool-calls' : 'stop' } };
  async function* parts() {
    yield { type: 'text-start', id: 't' };
    for await (const delta of pieces(reply)) yield { type: 'text-delta', id: 't', delta };
    yield* [{ type: 'text-end', id: 't' }, ...calls, { type: 'finish', ...ending }];
  }
  const content = [{ type: 'text', text: reply.text?.join('') ?? '' }, ...calls];
  return new MockLanguageModelV4({
    doGenerate: async () => ({ content, warnings: [], ...ending }),
    doStream: async () => ({ stream: ReadableStream.from(parts()) }),
  });
}

export class ScriptedChatModel extends BaseChatModel {
  #reply;

  constructor(reply) {
    super({});
    this.#reply = reply;
  }

  _llmType() {
    return 'scripted';
  }

  bindTools() {
    return this;
  }

  async _generate(...args) {
    const chunks = await Array.fromAsync(this._streamResponseChunks(...args));
    return { generations: [chunks.reduce((whole, chunk) => whole.concat(chunk))] };
  }

  async *_streamResponseChunks(_messages, _options, runManager) {
    for await (const text of pieces(this.#reply)) {
      await runManager?.handleLLMNewToken(text);
      yield new ChatGenerationChunk({ text, message: new AIMessageChunk(text) });
    }
    for (const [index, { id, name, args }] of (this.#reply.calls ?? []).entries()) {
      const tool_call_chunks = [{ index, id, name, args: JSON.stringify(args) }];
      yield new ChatGenerationChunk({ text: '', message: new AIMessageChunk({ content: '', tool_call_chunks }) });
    }
  }
}

export function agentsModel(reply) {
  const content = [{ type: 'output_text', text: reply.text?.join('') ?? '' }];
  const output = reply.output ?? [{ type: 'message', role: 'assistant', status: 'completed', content }];
  const usage = new Usage({ inputTokens: 100, outputTokens: 20, totalTokens: 120 });
  return {
    getResponse: async () => ({ output, usage }),
    async *getStreamedResponse() {
      for await (const delta of pieces(reply)) yield { type: 'output_text_delta', delta };
      yield { type: 'response_done', response: { id: 'r', output, usage } };
    },
  };
}
