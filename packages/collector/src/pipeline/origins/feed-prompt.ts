import { jsonText } from '../dialects/json.ts';
import { type ChatMessage, type ChatPart, callsIn, userText } from '../dialects/messages/chat-message.ts';
import type { KnownCall } from './known-calls.ts';
import type { SessionFeed } from './session-feed.ts';
import type { Place } from './session-texts.ts';

export interface PromptSetting {
  /** Of the model call. */
  place: Place;
  around: KnownCall | undefined;
  /** The user-role text is a model's, since the prompt is a sub-agent's or was sent within a tool. */
  isDelegated: boolean;
  /** The turn's input, where it is known only from this prompt. */
  input?: { text: string; place: Place } | undefined;
}

const isSystem = (role: string): boolean => role === 'system' || role === 'developer';

function textOf(parts: readonly ChatPart[]): string {
  const texts = parts.flatMap((part) => {
    if (part.type === 'data') return jsonText(part.value) ?? [];
    return part.type === 'text' && part.text.trim() !== '' ? part.text : [];
  });
  return texts.join('\n');
}

function feedResult(feed: SessionFeed, callId: string | null, result: unknown, status: string, place: Place): void {
  const call = feed.known.answeredBy(callId);
  const text = jsonText(result);
  if (call.state === 'refused' || status === 'denied') return;
  if (text !== null && !feed.texts.has('tool', text)) feed.addResult(call, text, call.place ?? place);
  if (!call.place) feed.ended(call, status === 'ok');
}

/** What a model said, in its reply or in a later prompt. */
export function feedWords(
  feed: SessionFeed,
  message: ChatMessage,
  around: KnownCall | undefined,
  isNew: boolean,
): void {
  const text = textOf(message.parts);
  if (text) feed.addWords(text, around);
  feed.known.asked(callsIn(message), isNew);
}

function feedText(feed: SessionFeed, message: ChatMessage, setting: PromptSetting): void {
  const { texts } = feed;
  const { place, around, isDelegated, input } = setting;
  const text = textOf(message.parts);
  // A picture or a file, whose text the model could read.
  if (message.parts.some((part) => part.type === 'other' && part.text[0] === '[')) texts.lacks('unexported');
  if (!text) return;
  if (message.role === 'tool') feedResult(feed, null, text, 'ok', place);
  else if (isSystem(message.role)) {
    if (!texts.has('system', text)) texts.add({ from: 'system', place }, text, around?.echoes);
  } else if (input && userText([message]) === input.text) {
    if (!texts.has('user', text)) texts.add({ from: 'user', composed: true, place: input.place }, text);
  } else if (isDelegated) feed.addWords(text, around);
  else if (!texts.has('user', text)) texts.add({ from: 'user', composed: true, place }, text);
}

/** Adds what a prompt holds and no earlier step or prompt did. */
export function feedPrompt(feed: SessionFeed, messages: readonly ChatMessage[], setting: PromptSetting): void {
  for (const message of messages) {
    if (message.cut) feed.texts.lacks('withheld');
    if (message.role === 'assistant') feedWords(feed, message, setting.around, false);
    for (const part of message.parts)
      if (part.type === 'tool_result') feedResult(feed, part.callId, part.result, part.status, setting.place);
    if (message.role !== 'assistant') feedText(feed, message, setting);
  }
}
