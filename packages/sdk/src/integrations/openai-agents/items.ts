import { type Block, contentParts, contentText, toolCallPart } from '../../messages/content-parts.ts';
import { type Message, type Part, textMessage } from '../../messages/messages.ts';
import type { ModelRequest, ModelResponse } from '../../messages/model-exchange.ts';
import type { Gatherer } from '../framework-call.ts';

interface Item {
  type?: string;
  role?: string;
  content?: string | Block[];
  callId?: string;
  name?: string;
  arguments?: string;
  action?: unknown;
  actions?: unknown;
  operation?: unknown;
  output?: unknown;
  status?: string;
}

export interface AgentRequest {
  systemInstructions?: string;
  input: string | Item[];
  tools?: Array<{ type: string; name: string; namespace?: string }>;
  handoffs?: Array<{ toolName: string }>;
}

type Details = Record<string, number> | Array<Record<string, number>>;

export interface AgentReply {
  id?: string;
  responseId?: string;
  output: Item[];
  usage?: { inputTokens?: number; outputTokens?: number; inputTokensDetails?: Details; outputTokensDetails?: Details };
}

export interface StreamEvent {
  type: string;
  delta?: string;
  response?: AgentReply;
}

const CALL = /^(function|shell|computer|apply_patch)_call$/;
const RESULT = /^(function|shell|computer|apply_patch)_call_(result|output)$/;

export function readRequest(model: object, { systemInstructions: system, input }: AgentRequest): ModelRequest {
  const { _model, model: name = _model } = Object(model);
  const messages = typeof input === 'string' ? [textMessage('user', input)] : readItems(input);
  return { model: typeof name === 'string' ? name : undefined, system, input: messages };
}

export function readReply({ id, responseId = id, output, usage }: AgentReply): ModelResponse {
  // A call that comes with its result was run by the provider.
  const ran = new Set(output.flatMap(({ type = '', callId }) => (RESULT.test(type) && callId) || []));
  const parts = output.filter(({ callId = '' }) => !ran.has(callId)).flatMap(readParts);
  const counts = {
    inputTokens: usage?.inputTokens,
    outputTokens: usage?.outputTokens,
    cachedInputTokens: [usage?.inputTokensDetails].flat()[0]?.cached_tokens,
    reasoningTokens: [usage?.outputTokensDetails].flat()[0]?.reasoning_tokens,
  };
  // A model must give a usage, and one that knows none gives zeros.
  const isCounted = Boolean(counts.inputTokens || counts.outputTokens);
  return { responseId, output: [{ role: 'assistant', parts }], usage: isCounted ? counts : undefined };
}

export function gatherEvents(): Gatherer<StreamEvent> {
  let text = '';
  let whole: AgentReply | undefined;
  return {
    add({ type, delta = '', response }) {
      if (type === 'output_text_delta') text += delta;
      if (type !== 'response_done') return [];
      whole = response;
      return (whole?.output ?? []).flatMap((item) => toolOf(item) ?? []);
    },
    response: () => (whole ? readReply(whole) : { output: text ? [textMessage('assistant', text)] : [] }),
  };
}

function readItems(items: Item[]): Message[] {
  const messages: Message[] = [];
  for (const item of items) {
    const role = item.role ?? (RESULT.test(item.type ?? '') ? 'tool' : 'assistant');
    const last = messages.at(-1);
    if (role === 'assistant' && last?.role === role) last.parts.push(...readParts(item));
    else messages.push({ role, parts: readParts(item) });
  }
  return messages;
}

function toolOf({ type = '', name = '' }: Item): string | undefined {
  const [, kind] = CALL.exec(type) ?? [];
  return kind === 'function' ? name : kind;
}

function readParts(item: Item): Part[] {
  const { type = 'message', callId: id, action, actions, operation } = item;
  if (type === 'message') return contentParts(item.content);
  if (RESULT.test(type)) {
    return [
      { type: 'tool_call_response', id, response: resultOf(item), is_error: item.status === 'failed' || undefined },
    ];
  }
  const name = toolOf(item);
  return name === undefined
    ? []
    : [toolCallPart(id, name, item.arguments ?? (actions ? { actions } : (action ?? operation)))];
}

function resultOf({ type, output }: Item): unknown {
  if (type === 'computer_call_result') return '[screenshot]';
  const blocks = [output].flat();
  return blocks.every((block) => Object(block).type) ? contentText(blocks as Block[]) : output;
}
