import { jsonText } from '../json.ts';
import { type Fields, fieldsOf, flag, isFields, label } from '../values.ts';
import type { ChatPart, ToolCallPart, ToolResultPart } from './chat-message.ts';
import { readProviderPart } from './provider-part.ts';

// The Responses API gives a call two ids, and its result refers to `call_id`.
const callIdOf = (part: Fields): string | null =>
  label(
    part.call_id ??
      part.callId ??
      part.toolCallId ??
      part.tool_call_id ??
      part.tool_use_id ??
      part.toolUseId ??
      part.id,
  );

export function readToolCall(part: Fields): ToolCallPart {
  const call = isFields(part.function) ? part.function : part;
  return {
    type: 'tool_call',
    callId: callIdOf(part),
    name: label(call.name ?? call.toolName) ?? 'unknown',
    arguments: call.arguments ?? call.input ?? call.args,
  };
}

/** A result given as a list of text blocks is its text. */
export function blockText(result: unknown): unknown {
  if (!Array.isArray(result) || result.length === 0) return result;
  const blocks = result.map(fieldsOf);
  const texts = blocks.map((block) => {
    if (block.type === 'text') return block.text ?? block.content;
    // Bedrock's blocks have one key and no type.
    return Object.keys(block).length === 1 ? (block.text ?? jsonText(block.json)) : undefined;
  });
  return texts.every((text) => typeof text === 'string') ? texts.join('\n') : result;
}

const WRAPPED_RESULTS = new Map<unknown, ToolResultPart['status']>([
  ['text', 'ok'],
  ['json', 'ok'],
  ['content', 'ok'],
  ['error-text', 'error'],
  ['error-json', 'error'],
  ['execution-denied', 'denied'],
]);

export function readToolResult(part: Fields): ToolResultPart {
  let result = part.response ?? part.result ?? part.output ?? part.content;
  let status: ToolResultPart['status'] =
    flag(part.is_error ?? part.isError) || part.status === 'error' ? 'error' : 'ok';
  if (isFields(result)) {
    // The Vercel AI SDK wraps a result as `{ type, value }`, and its GenAI spans write a refusal as `{ denied }`.
    const wrapped = result.denied === true ? 'denied' : WRAPPED_RESULTS.get(result.type);
    if (wrapped === 'denied') [status, result] = [wrapped, result.reason];
    else if (wrapped && 'value' in result) [status, result] = [wrapped, result.value];
  }
  return { type: 'tool_result', callId: callIdOf(part), result: blockText(result), status };
}

const textOf = (part: Fields): string => jsonText(part.content ?? part.text ?? part.thinking ?? part.refusal) ?? '';

/** The Responses API gives reasoning as lists of blocks. */
function reasoningOf(part: Fields): string {
  const lists = [part.summary, part.content].filter(Array.isArray);
  return lists.length > 0 ? lists.flat().map(fieldsOf).map(textOf).join('\n') : textOf(part);
}

/** Gemini and Bedrock name a part's kind by its only key. */
function readUntypedPart(part: Fields): ChatPart | null {
  const call = part.functionCall ?? part.function_call ?? part.toolUse;
  if (isFields(call)) return readToolCall(call);
  const result = part.functionResponse ?? part.function_response ?? part.toolResult;
  if (isFields(result)) return readToolResult(result);
  if (typeof part.text === 'string') return { type: part.thought ? 'reasoning' : 'text', text: part.text };
  const guarded = fieldsOf(part.guardContent).text;
  if (isFields(guarded)) return { type: 'text', text: textOf(guarded) };
  const reasoning = fieldsOf(part.reasoningContent).reasoningText;
  return isFields(reasoning) ? { type: 'reasoning', text: textOf(reasoning) } : readProviderPart(part);
}

/** One piece of a message, in the spelling of OpenTelemetry or of any common model API. Null for an unknown kind. */
export function readPart(part: Fields): ChatPart | null {
  switch (part.type) {
    case 'text':
    case 'input_text':
    case 'output_text':
    case 'refusal':
      return { type: 'text', text: textOf(part) };
    case 'reasoning':
    case 'thinking':
      return { type: 'reasoning', text: reasoningOf(part) };
    case 'compaction':
      return { type: 'other', text: `[compaction] ${textOf(part)}`.trim() };
    case 'tool_call':
    case 'tool-call':
    case 'tool_use':
    case 'function_call':
    case 'custom_tool_call':
      return part.builtin === true ? readProviderPart({ ...part, type: 'server_tool_call' }) : readToolCall(part);
    case 'tool_call_response':
    case 'tool-result':
    case 'tool_result':
    case 'function_call_output':
    case 'function_call_result':
    case 'custom_tool_call_output':
      return part.builtin === true
        ? readProviderPart({ ...part, type: 'server_tool_call_response' })
        : readToolResult(part);
    case 'tool_approval_request':
    case 'tool-approval-request':
      return {
        type: 'approval_request',
        approvalId: label(part.approval_id ?? part.approvalId),
        callId: callIdOf(part),
      };
    case 'tool_approval_response':
    case 'tool-approval-response':
      return {
        type: 'approval_response',
        approvalId: label(part.approval_id ?? part.approvalId),
        approved: flag(part.approved) === true,
        reason: label(part.reason),
      };
    case undefined:
      return readUntypedPart(part);
    default:
      return readProviderPart(part);
  }
}

/** A message's content. Media and other unknown parts stay visible by their kind. */
export function readParts(content: unknown): ChatPart[] {
  if (content === undefined || content === null || content === '') return [];
  if (typeof content !== 'object') return [{ type: 'text', text: String(content) }];
  if (!Array.isArray(content)) return [readPart(fieldsOf(content)) ?? { type: 'text', text: jsonText(content) ?? '' }];
  return content.map((part): ChatPart => {
    if (!isFields(part)) return { type: 'text', text: jsonText(part) ?? '' };
    return readPart(part) ?? { type: 'other', text: `[${label(part.modality ?? part.type) ?? 'attachment'}]` };
  });
}
