import type { Attributes, Span } from '../../../model/records.ts';
import { parseJson } from '../json.ts';
import { type ChatMessage, textMessage } from '../messages/chat-message.ts';
import { type ChoiceSigns, firstChoice } from '../messages/first-choice.ts';
import { indexedItems } from '../messages/indexed.ts';
import { withProviderTools } from '../messages/provider-part.ts';
import { buildMessage, knownRole } from '../messages/read-message.ts';
import { listsAlternatives, readMessages, type Speaker } from '../messages/read-messages.ts';
import { type Fields, fieldsOf, isFields, label } from '../values.ts';

/** Stands for a value that the application chose to hide. */
const HIDDEN = '__REDACTED__';
export const shown = (value: unknown): unknown => (value === HIDDEN ? undefined : value);

export const kindOf = (a: Attributes): string | undefined => label(a['openinference.span.kind'])?.toUpperCase();

const toolCall = (item: Fields): Fields => ({
  type: 'tool_call',
  id: item['tool_call.id'],
  name: item['tool_call.function.name'],
  arguments: item['tool_call.function.arguments'],
});

function flattenedPart(part: Fields): Fields {
  if (part['tool_call.function.name']) return toolCall(part);
  const transcript = shown(part['message_content.audio.audio.transcript']);
  if (transcript) return { type: 'text', text: transcript };
  return { type: part['message_content.type'], text: shown(part['message_content.text']) };
}

function flattenedMessage(item: Fields, speaker: Speaker): ChatMessage {
  const parts = indexedItems(item, 'message.contents.').map(flattenedPart);
  const calls = indexedItems(item, 'message.tool_calls.').map(toolCall);
  const legacy = item['message.function_call_name'];
  if (legacy) calls.push({ name: legacy, arguments: item['message.function_call_arguments_json'] });
  const callId = item['message.tool_call_id'];
  const role = callId ? 'tool' : (knownRole(item['message.role']) ?? speaker);
  const content = shown(item['message.content']) || (parts.length > 0 ? parts : undefined);
  return buildMessage(role, { content, tool_calls: calls, tool_call_id: callId });
}

/** How much a list of messages tells: its parts, and the ids that tie calls to results. */
function richness(messages: readonly ChatMessage[]): number {
  if (messages.at(-1)?.cut) return 0;
  const parts = messages.flatMap((message) => (message.role === 'system' ? [] : message.parts));
  return (
    parts.filter(({ type }) => type !== 'data').length + parts.filter((part) => 'callId' in part && part.callId).length
  );
}

/** The flattened form has no way to say that the provider ran a tool. */
const holdsProviderTool = (messages: readonly ChatMessage[]): boolean =>
  !messages.at(-1)?.cut && messages.some(({ parts }) => parts.some(({ type }) => type === 'provider_tool'));

/**
 * Messages come twice: flattened, and inside the whole request or response. The flattened ones may lack ids or kinds of
 * part, and a long history loses some of them to OpenTelemetry's limit of 128 attributes a span.
 */
function richer(flat: ChatMessage[], value: unknown, speaker: Speaker): ChatMessage[] {
  const whole = readMessages(shown(value), speaker);
  return flat.length === 0 || holdsProviderTool(whole) || richness(whole) > richness(flat) ? whole : flat;
}

const flattened = (a: Attributes, prefix: string, speaker: Speaker): ChatMessage[] =>
  indexedItems(a, prefix).map((item) => flattenedMessage(item, speaker));

function texts(values: unknown[], speaker: Speaker): ChatMessage[] {
  return values.flatMap((value) => label(shown(value)) ?? []).map((text) => textMessage(speaker, text));
}

/** The completions API takes a batch of prompts, and its first choice answers the first of them. */
function firstPrompt(a: Attributes): ChatMessage[] {
  return texts([a['llm.prompts.0.prompt.text'] ?? [a['llm.prompts']].flat()[0]], 'user');
}

export function openInferenceInput({ attributes: a }: Span): ChatMessage[] {
  if (kindOf(a) === 'EMBEDDING') {
    const embedded = indexedItems(a, 'embedding.embeddings.').map((item) => item['embedding.text']);
    if (embedded.some(Boolean)) return texts(embedded, 'user');
  }
  const flat = flattened(a, 'llm.input_messages.', 'user');
  const prompt = flat.length === 0 ? firstPrompt(a) : [];
  return prompt.length > 0 ? prompt : richer(flat, a['input.value'], 'user');
}

function choiceSigns(a: Attributes): ChoiceSigns {
  const settings = fieldsOf(parseJson(a['llm.invocation_parameters']));
  const response = parseJson(a['output.value']);
  return {
    count: settings.n ?? settings.candidate_count ?? settings.candidateCount,
    isOneReply: kindOf(a) !== 'LLM' || (isFields(response) && !listsAlternatives(response)),
  };
}

export function openInferenceOutput({ attributes: a }: Span): ChatMessage[] {
  // Vectors are no message.
  if (kindOf(a) === 'EMBEDDING') return [];
  const flat = firstChoice(flattened(a, 'llm.output_messages.', 'assistant'), () => choiceSigns(a));
  if (flat.length === 0) {
    const content = shown(a['llm.choices.0.completion.text']);
    const older = buildMessage('assistant', { content, function_call: shown(a['llm.function_call']) });
    if (older.parts.length > 0) flat.push(older);
  }
  return richer(flat.map(withProviderTools), a['output.value'], 'assistant');
}
