import { GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes, LogRecord, Span } from '../../../model/records.ts';
import { jsonText, parseJson } from '../json.ts';
import type { ChatMessage } from '../messages/chat-message.ts';
import { type ChoiceSigns, firstChoice, isResponsesId } from '../messages/first-choice.ts';
import { indexedItems } from '../messages/indexed.ts';
import { withProviderTools } from '../messages/provider-part.ts';
import { buildMessage, knownRole } from '../messages/read-message.ts';
import { readMessages, type Speaker } from '../messages/read-messages.ts';
import { readParts } from '../messages/read-part.ts';
import { type Fields, fieldsOf, isFields, label } from '../values.ts';

/** A span event or a log record. The conventions have put messages in both. */
interface Event {
  name: string;
  attributes: Attributes;
  body: Fields;
}

const CONTENT_EVENT = /^gen_ai\.(?!evaluation\.|.*exception$)/;

function eventsOf(span: Span, logs: readonly LogRecord[]): Event[] {
  const fromLogs = logs.map(({ eventName, attributes, body }) => ({
    name: eventName || (label(attributes['event.name']) ?? ''),
    attributes,
    body: fieldsOf(parseJson(body) ?? { content: body }),
  }));
  const fromSpan = span.events.map(({ name, attributes }) => ({
    name,
    attributes,
    body: fieldsOf(parseJson(attributes['gen_ai.event.content']) ?? attributes),
  }));
  return fromLogs.some(({ name }) => CONTENT_EVENT.test(name)) ? fromLogs : fromSpan;
}

function heldIn(events: Event[], key: string): unknown {
  return events.map(({ attributes, body }) => attributes[key] ?? body[key]).find((held) => held !== undefined);
}

/** Content is opt-in, and may be on the span or on its inference event. */
export function genAiContent(span: Span, logs: readonly LogRecord[], key: string): unknown {
  return span.attributes[key] ?? heldIn(eventsOf(span, logs), key);
}

/** Span events hold only flat values, so a list of parts arrives as JSON text. */
function structured(content: unknown): unknown {
  return (typeof content === 'string' && /^\[\s*\{/.test(content) && parseJson(content)) || content;
}

function eventMessage(role: string, body: Fields): ChatMessage {
  const content = body.content ?? body['message.content'];
  return buildMessage(role, { ...body, content: role === 'tool' ? content : structured(content) });
}

const MESSAGE_EVENT = /^gen_ai\.(system|user|assistant|tool)\.message$/;

/**
 * One event a message. Log records of one instant have no order of their own, so a history whose events share a time
 * may be shuffled.
 */
function fromMessageEvents(events: Event[]): ChatMessage[] {
  return events.flatMap(({ name, body }) => {
    const role = MESSAGE_EVENT.exec(name)?.[1];
    return role ? [eventMessage(role, body)] : [];
  });
}

function fromChoiceEvent(events: Event[]): ChatMessage[] {
  const choice = events.find(({ name, body }) => name === 'gen_ai.choice' && !Number(label(body.index)))?.body;
  if (!choice) return [];
  const message = parseJson(choice.message);
  if (isFields(message)) return [eventMessage('assistant', { tool_calls: choice.tool_calls, ...message })];
  return [eventMessage('assistant', { content: choice.message, ...choice })];
}

/** `gen_ai.prompt.0.content`, as OpenLLMetry and LangSmith write it. */
function fromIndexed(attributes: Attributes, prefix: string, speaker: Speaker): ChatMessage[] {
  return indexedItems(attributes, prefix).map((item) => {
    const calls = indexedItems(item, 'tool_calls.').map((call) => ({
      id: call.id,
      name: call.name ?? call['function.name'],
      arguments: call.arguments ?? call['function.arguments'],
    }));
    const legacy = item['function_call.name'];
    if (legacy) calls.push({ id: null, name: legacy, arguments: item['function_call.arguments'] });
    return eventMessage(knownRole(item.role) ?? speaker, { ...item, tool_calls: calls });
  });
}

const SIDES = {
  user: { current: GEN_AI.inputMessages, older: 'gen_ai.prompt', fromEvents: fromMessageEvents },
  assistant: { current: GEN_AI.outputMessages, older: 'gen_ai.completion', fromEvents: fromChoiceEvent },
};

function messagesOf(span: Span, logs: readonly LogRecord[], speaker: Speaker): ChatMessage[] {
  const { current, older, fromEvents } = SIDES[speaker];
  const own = span.attributes[current] ?? span.attributes[older];
  if (own !== undefined) return readMessages(own, speaker);
  const events = eventsOf(span, logs);
  const held = heldIn(events, current) ?? heldIn(events, older);
  if (held !== undefined) return readMessages(held, speaker);
  const messages = fromEvents(events);
  return messages.length > 0 ? messages : fromIndexed(span.attributes, `${older}.`, speaker);
}

export function genAiInput(span: Span, logs: readonly LogRecord[]): ChatMessage[] {
  const messages = messagesOf(span, logs, 'user');
  if (messages.length === 0) return messages;
  const instructions = genAiContent(span, logs, GEN_AI.systemInstructions);
  if (instructions === undefined) return messages;
  const parts = readParts(structured(instructions));
  // A history may have a system message of its own, and some producers repeat the instructions there.
  const isRepeated = messages[0]?.role === 'system' && jsonText(messages[0].parts) === jsonText(parts);
  return isRepeated ? messages : [{ role: 'system', parts }, ...messages];
}

const INFERENCE = new Set<unknown>(['chat', 'text_completion', 'generate_content']);

function isInference(a: Attributes): boolean {
  const operation = a[GEN_AI.operation];
  if (operation !== undefined) return INFERENCE.has(operation);
  return a[GEN_AI.requestModel] !== undefined && a[GEN_AI.agentName] === undefined;
}

function choiceSigns(a: Attributes): ChoiceSigns {
  // Each choice has a reason, so a lone one that names tools means that the calls were written as messages of their own.
  const reasons = [a[GEN_AI.finishReasons]].flat();
  const isSplit = reasons.length === 1 && /^(tool|function)/.test(label(reasons[0]) ?? '');
  const isResponses = a['openai.api.type'] === 'responses' || isResponsesId(a[GEN_AI.responseId]);
  // An agent's output is all that it said, in order.
  return { count: a['gen_ai.request.choice.count'], isOneReply: !isInference(a) || isSplit || isResponses };
}

export function genAiOutput(span: Span, logs: readonly LogRecord[]): ChatMessage[] {
  const reply = firstChoice(messagesOf(span, logs, 'assistant'), () => choiceSigns(span.attributes));
  return isInference(span.attributes) ? reply.map(withProviderTools) : reply;
}
