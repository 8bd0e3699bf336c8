// Tools that a model's provider ran within the call. They are no requests to the application.

import { type Fields, fieldsOf, flag, isFields, label } from '../values.ts';
import type { ChatMessage, ChatPart, ProviderToolPart } from './chat-message.ts';

/** The Responses API gives a call and its result as one item. Its other `_call` items are the application's to run. */
const HOSTED_ITEM = /^(mcp|web_search|file_search|code_interpreter|image_generation)_call$/;
/** These may be recorded as calls too, and nothing has run. */
const NO_RUN = /approval_request|list_tools/;

function hasFailed(outcome: Fields): boolean {
  return (
    Boolean(outcome.error) ||
    flag(outcome.is_error ?? outcome.isError) === true ||
    /^(error|failed|OUTCOME_(FAILED|DEADLINE_EXCEEDED))$/.test(label(outcome.status ?? outcome.outcome) ?? '') ||
    [outcome, fieldsOf(outcome.content)].some(({ type }) => label(type)?.endsWith('error'))
  );
}

const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

/** The first of these members, or else all that is left once the labels are taken out. */
function payload(details: Fields, names: string[]): unknown {
  const { type, id, name, status, ...rest } = details;
  const held = names.map((key) => rest[key]).find(isGiven);
  return held ?? (Object.values(rest).some(isGiven) ? rest : undefined);
}

function call(id: unknown, name: unknown, details: Fields): ProviderToolPart {
  const given = payload(details, ['arguments', 'input', 'args', 'action', 'queries']);
  return { type: 'provider_tool', callId: label(id), call: { name: label(name) ?? 'unknown', arguments: given } };
}

function outcome(id: unknown, details: Fields): ProviderToolPart {
  const failed = hasFailed(details);
  const result = (failed && details.error) || payload(details, ['output', 'result', 'results', 'content', 'response']);
  return { type: 'provider_tool', callId: label(id), outcome: { result, failed } };
}

function hostedItem(item: Fields, kind: string): ProviderToolPart {
  const { output, outputs, results, error, status, ...asked } = item;
  // An image's `result` is its bytes.
  const part = call(item.id, item.name ?? kind, { ...asked, result: undefined });
  return { ...part, ...outcome(item.id, { output: output ?? outputs ?? results, error, status }) };
}

/** Null for any other part. */
export function readProviderPart(part: Fields): ProviderToolPart | null {
  const type = label(part.type) ?? '';
  if (type === 'server_tool_call') {
    const details = isFields(part.server_tool_call) ? part.server_tool_call : part;
    if (NO_RUN.test(label(details.type) ?? '')) return null;
    // A call through an MCP server may be named after its kind, with the tool's own name among its details.
    const inner = /^mcp(_call|_tool_use)?$/.test(label(part.name) ?? '') ? (details.name ?? details.tool_name) : null;
    return call(part.id, inner ?? part.name ?? details.type, details);
  }
  if (type === 'server_tool_call_response') {
    const details = part.server_tool_call_response;
    return outcome(part.id, isFields(details) ? details : { ...part, result: details ?? part.result });
  }
  // Anthropic's and LangChain's blocks.
  if (type.endsWith('_tool_use')) return call(part.id, part.name, part);
  if (type.endsWith('_tool_result')) return outcome(part.tool_use_id ?? part.tool_call_id, part);
  const kind = HOSTED_ITEM.exec(type)?.[1];
  if (kind) return hostedItem(part, kind);
  // Gemini's.
  const code = part.executableCode ?? part.executable_code;
  if (isFields(code)) return call(code.id, 'code_execution', code);
  const run = part.codeExecutionResult ?? part.code_execution_result;
  return isFields(run) ? outcome(run.id, run) : null;
}

/** One instrumentation writes an MCP call's arguments as `name(arguments)`. */
function bareArguments(name: string, given: unknown): unknown {
  return typeof given === 'string' && given.startsWith(`${name}(`) && given.endsWith(')')
    ? given.slice(name.length + 1, -1)
    : given;
}

/**
 * Some producers write a provider's tool as an ordinary call. In a model's reply it shows by its name, or by its result
 * being in the same message, which the application could not have put there.
 */
export function withProviderTools(reply: ChatMessage): ChatMessage {
  if (!reply.parts.some(({ type }) => type === 'tool_call')) return reply;
  const answered = new Set(
    reply.parts.flatMap((part) => (part.type === 'tool_result' && part.status !== 'denied' && part.callId) || []),
  );
  const parts = reply.parts.map((part): ChatPart => {
    if (part.type !== 'tool_call' && part.type !== 'tool_result') return part;
    const { callId } = part;
    const kind = part.type === 'tool_call' ? HOSTED_ITEM.exec(part.name)?.[1] : undefined;
    if (!kind && !answered.has(callId ?? '')) return part;
    return part.type === 'tool_call'
      ? call(callId, kind ?? part.name, { arguments: bareArguments(part.name, part.arguments) })
      : { type: 'provider_tool', callId, outcome: { result: part.result, failed: part.status === 'error' } };
  });
  return { ...reply, parts };
}
