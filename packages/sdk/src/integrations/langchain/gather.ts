import type { ModelResponse } from '../../messages/model-exchange.ts';
import type { Gatherer } from '../framework-call.ts';
import { type ContentBlock, type LangChainMessage, readResponse } from './messages.ts';

interface Generation {
  message: LangChainMessage & { tool_call_chunks?: Array<{ name?: string }> };
  generationInfo?: object;
  concat(next: Generation): Generation;
}

export interface Generated {
  generations: Generation[];
  llmOutput?: object;
}

interface StreamEvent {
  event: string;
  id?: string;
  index?: number;
  content?: ContentBlock & { id?: string; name?: string; args?: unknown };
  delta?: { text?: string; fields?: { name?: string } };
  usage?: LangChainMessage['usage_metadata'];
  finishReason?: string;
  responseMetadata?: object;
}

export function readGenerated({ generations, llmOutput }: Generated): ModelResponse {
  const choices = generations.map(({ message, generationInfo }) =>
    readResponse(message, { ...llmOutput, ...generationInfo }),
  );
  return { ...choices[0], output: choices.flatMap(({ output = [] }) => output) };
}

export function gatherChunks(): Gatherer<Generation> {
  let whole: Generation | undefined;
  return {
    add(chunk) {
      whole = whole?.concat(chunk) ?? chunk;
      const { tool_call_chunks = [], tool_calls = [] } = chunk.message;
      return [...tool_call_chunks, ...tool_calls].flatMap(({ name }) => name || []);
    },
    response: () => readGenerated({ generations: whole ? [whole] : [] }),
  };
}

export function gatherEvents(): Gatherer<StreamEvent> {
  const blocks = new Map<number | undefined, NonNullable<StreamEvent['content']>>();
  const message: LangChainMessage = {};
  const isCall = ({ type = '' }: ContentBlock): boolean => type.startsWith('tool_call');
  return {
    add({ event, id, index, content, delta, usage, finishReason, responseMetadata }) {
      const block = blocks.get(index);
      if (content) blocks.set(index, content);
      else if (delta?.text) blocks.set(index, { type: 'text', text: (block?.text ?? '') + delta.text });
      message.id ??= id;
      message.usage_metadata = usage ? { ...message.usage_metadata, ...usage } : message.usage_metadata;
      if (event === 'message-finish') message.response_metadata = { finish_reason: finishReason, ...responseMetadata };
      const name = content && isCall(content) ? content.name : block && isCall(block) && delta?.fields?.name;
      return name ? [name] : [];
    },
    response() {
      const content = [...blocks.values()];
      return readResponse({ ...message, content, tool_calls: content.filter(isCall) });
    },
  };
}
