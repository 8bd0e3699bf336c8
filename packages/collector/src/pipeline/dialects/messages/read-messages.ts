import { WITHHELD } from '../../../model/marker.ts';
import { parseCutJson, parseJson } from '../json.ts';
import { type Fields, fieldsOf, isFields } from '../values.ts';
import { type ChatMessage, type ChatPart, textMessage } from './chat-message.ts';
import { buildMessage, knownRole, readMessage } from './read-message.ts';
import { readPart, readParts } from './read-part.ts';

/** Who speaks where a value names no role: the user in an input, the assistant in an output. */
export type Speaker = 'user' | 'assistant';

/** Where requests, responses and framework state keep their messages or their text, best first. */
const HOLDERS: Record<Speaker, string[]> = {
  user: 'messages contents input inputs prompt question query query_str str_or_query_bundle message user_input userInput user_message userMessage text content kwargs args'.split(
    ' ',
  ),
  assistant:
    'choices generations candidates final_output finalOutput answer reply output outputs messages message response result text content completion'.split(
      ' ',
    ),
};
/** These list alternatives, of which the first is the one that is used. */
const ALTERNATIVES = new Set(['choices', 'generations', 'candidates']);
const MAX_DEPTH = 8;

export const listsAlternatives = (response: Fields): boolean => [...ALTERNATIVES].some((key) => key in response);

/** LangChain has a list of choices for each prompt, and a streamed response may hold its choices in any order. */
function firstAlternative(items: unknown[]): unknown {
  const choices = Array.isArray(items[0]) ? items[0] : items;
  return choices.find((choice) => fieldsOf(choice).index === 0) ?? choices[0];
}

const isChoice = (item: unknown): boolean => isFields(item) && 'index' in item && 'finish_reason' in item;

function instructionsOf(request: Fields): ChatPart[] {
  const { systemInstruction, system_instruction } = { ...fieldsOf(request.config), ...request };
  const held = request.system ?? request.instructions ?? systemInstruction ?? system_instruction;
  return readParts(fieldsOf(held).parts ?? held);
}

/** The Responses API lists text and calls side by side, which together are one message. */
function appendItem(messages: ChatMessage[], item: Fields, speaker: Speaker): boolean {
  const part = readPart(item);
  if (!part) return false;
  const role = part.type === 'tool_result' ? 'tool' : part.type === 'text' ? speaker : 'assistant';
  const last = messages.at(-1);
  if (last?.role === role) last.parts.push(part);
  else messages.push({ role, parts: [part] });
  return true;
}

function fromList(items: unknown[], speaker: Speaker, depth: number): ChatMessage[] {
  const pairRole = items.length === 2 && knownRole(items[0]);
  if (pairRole) return [buildMessage(pairRole, { content: items[1] })];
  if (items.length > 1 && items.every(isChoice)) return fromValue(firstAlternative(items), speaker, depth + 1);
  // Several bare strings are a function's parameters or a list of results, and no conversation.
  if (items.filter((item) => typeof item === 'string').length > 1) return [];
  const messages: ChatMessage[] = [];
  for (const item of items) {
    if (isFields(item)) {
      const message = readMessage(item);
      if (message) messages.push(message);
      if (message || (item.type !== undefined && appendItem(messages, item, speaker))) continue;
    }
    for (const message of fromValue(item, speaker, depth + 1)) messages.push(message);
  }
  return messages;
}

function fromHolder(fields: Fields, speaker: Speaker, depth: number): ChatMessage[] {
  for (const key of HOLDERS[speaker]) {
    const held = fields[key];
    if (held === undefined) continue;
    const value = Array.isArray(held) && ALTERNATIVES.has(key) ? firstAlternative(held) : held;
    const messages = fromValue(value, speaker, depth + 1);
    if (messages.length === 0) continue;
    if (key === 'args') for (const message of messages) message.guessed = true;
    const system = speaker === 'user' ? instructionsOf(fields) : [];
    return system.length > 0 ? [{ role: 'system', parts: system }, ...messages] : messages;
  }
  return [];
}

function fromValue(value: unknown, speaker: Speaker, depth: number): ChatMessage[] {
  if (typeof value === 'string') return value === '' ? [] : [textMessage(speaker, value)];
  if (depth > MAX_DEPTH) return [];
  if (Array.isArray(value)) return fromList(value, speaker, depth);
  if (!isFields(value)) return [];
  const message = readMessage(value);
  if (message) return [message];
  const held = fromHolder(value, speaker, depth);
  // Gemini's contents may leave out the role.
  const isContent =
    held.length === 0 && Array.isArray(value.parts) && value.parts.some((part) => readPart(fieldsOf(part)));
  return isContent ? [buildMessage(speaker, value)] : held;
}

function holdsAnything(value: unknown): boolean {
  if (typeof value !== 'object') return value !== '';
  return Object.values(value ?? {}).some((held) => typeof held !== 'object' || Object.keys(held ?? {}).length > 0);
}

/** The messages in an attribute, whether it holds a list of them, a whole request or response, or plain text. */
export function readMessages(attribute: unknown, speaker: Speaker): ChatMessage[] {
  if (attribute === undefined || attribute === null || attribute === WITHHELD) return [];
  const parsed = parseJson(attribute);
  if (parsed === undefined && typeof attribute === 'string') {
    const salvaged = /^\s*(\[\s*)?\{\s*"/.test(attribute) ? fromValue(parseCutJson(attribute), speaker, 0) : [];
    const last = salvaged.at(-1);
    if (!last) return fromValue(attribute, speaker, 0);
    last.cut = true;
    return salvaged;
  }
  const messages = fromValue(parsed, speaker, 0);
  if (messages.length > 0 || !holdsAnything(parsed)) return messages;
  return [{ role: speaker, parts: [{ type: 'data', value: parsed }] }];
}
