// The requests and responses that Google's ADK writes on its spans: in snake case from Python, and in camel case from JavaScript.

import { WITHHELD } from '../../../model/marker.ts';
import type { Attributes, AttributeValue } from '../../../model/records.ts';
import type { Outline } from '../dialect.ts';
import { jsonText, parseJson } from '../json.ts';
import type { ChatMessage, ChatPart } from '../messages/chat-message.ts';
import { withCallsAsAnswers } from '../messages/chat-message.ts';
import { readMessages } from '../messages/read-messages.ts';
import { type Fields, fieldsOf, label } from '../values.ts';

export const ADK = {
  scope: 'gcp.vertex.agent',
  request: 'gcp.vertex.agent.llm_request',
  response: 'gcp.vertex.agent.llm_response',
  arguments: 'gcp.vertex.agent.tool_call_args',
  result: 'gcp.vertex.agent.tool_response',
} as const;

/** What a tool that needs confirmation returns in place of running. */
export const HELD = 'This tool call requires confirmation, please approve or reject.';
export const REJECTED = 'This tool call is rejected.';

/** By ADK's convention a tool reports failure in what it returns. */
export function failureIn(result: unknown): string | null {
  const { error, status, error_message: message } = fieldsOf(result);
  if (error) return jsonText(error);
  return status === 'error' ? (label(message) ?? jsonText(result)) : null;
}

/** What stands for a tool's returning nothing, in JavaScript and in Python. */
export const isEmptyResult = (result: unknown): boolean =>
  typeof result === 'string' && /^\{(?:"result": ?(?:null|"<not specified>"))?\}$/.test(result);

export const responseOf = (a: Attributes): Fields => fieldsOf(parseJson(a[ADK.response]));
export const usageIn = (response: Fields): unknown => response.usageMetadata ?? response.usage_metadata;
export const errorCodeIn = (response: Fields): string | null => label(response.errorCode ?? response.error_code);

export function transferTarget(a: Attributes): string | null {
  const given = fieldsOf(parseJson(a[ADK.arguments]));
  return label(given.agentName ?? given.agent_name);
}

export function adkInput(a: Attributes): ChatMessage[] {
  const messages = readMessages(a[ADK.request], 'user');
  for (const part of messages.flatMap(({ parts }) => parts)) {
    if (part.type === 'tool_result' && failureIn(part.result) !== null) part.status = 'error';
  }
  return messages;
}

export function adkOutput(a: Attributes): ChatMessage[] {
  const { content } = responseOf(a);
  return withCallsAsAnswers(readMessages(content, 'assistant'), /^set_model_response$/);
}

function standardPart(part: ChatPart): Fields {
  if (part.type === 'tool_call') return { type: part.type, id: part.callId, name: part.name };
  if (part.type === 'tool_result') return { type: part.type, id: part.callId, is_error: part.status === 'error' };
  return { type: part.type === 'reasoning' ? part.type : 'text', content: WITHHELD };
}

const outlineOf = (messages: readonly ChatMessage[], outline: Outline): AttributeValue =>
  outline(JSON.stringify(messages.map(({ role, parts }) => ({ role, parts: parts.map(standardPart) }))), 'llm');

const NAME = /^\w{1,100}$/;
const nameOrNothing = (name: string | null): string | undefined =>
  name !== null && NAME.test(name) ? name : undefined;

function responseOutline(a: Attributes, outline: Outline): string {
  const response = responseOf(a);
  const counts = Object.entries(fieldsOf(usageIn(response))).filter(
    ([key, count]) => typeof count === 'number' && /^\w{1,40}token_?count$/i.test(key),
  );
  return JSON.stringify({
    content: response.content ? parseJson(outlineOf(adkOutput(a), outline)) : undefined,
    usageMetadata: counts.length > 0 ? Object.fromEntries(counts) : undefined,
    errorCode: nameOrNothing(errorCodeIn(response)),
  });
}

export function adkWithoutContent(a: Attributes, key: string, outline: Outline): AttributeValue | undefined {
  if (!key.startsWith('gcp.')) return undefined;
  if (isEmptyResult(a[key])) return a[key];
  switch (key) {
    case ADK.request:
      return outlineOf(adkInput(a), outline);
    case ADK.response:
      return responseOutline(a, outline);
    case ADK.arguments: {
      const agentName = a['gen_ai.tool.name'] === 'transfer_to_agent' && nameOrNothing(transferTarget(a));
      return agentName ? JSON.stringify({ agentName }) : undefined;
    }
    case ADK.result: {
      const error = failureIn(parseJson(a[key]));
      return error ? JSON.stringify({ error: error === HELD || error === REJECTED ? error : WITHHELD }) : undefined;
    }
    default:
      return undefined;
  }
}
