import { isAction, isObservation, observationIn } from '@navlog/sdk/origins';
import { jsonText } from '../dialects/json.ts';
import { type ChatMessage, type ChatPart, callsIn, userText } from '../dialects/messages/chat-message.ts';
import type { KnownCall } from './known-calls.ts';
import { conversationIn } from './request-of.ts';
import type { SessionFeed } from './session-feed.ts';
import type { Place } from './session-texts.ts';
import { isNamedAsWrite } from './tool-names.ts';

export interface PromptSetting {
  /** Of the model call. */
  place: Place;
  around: KnownCall | undefined;
  /** The user-role text is a model's, since the prompt is a sub-agent's or was sent within a tool. */
  isDelegated: boolean;
  /** The turn's input, where it is known only from this prompt. */
  input: { text: string; place: Place } | undefined;
  /** What models have said in this turn. The user cannot have answered it. */
  replies: ReadonlySet<string>;
}

const MIN_SHARED_CHARS = 8;

const isSystem = ({ role }: ChatMessage): boolean => role === 'system' || role === 'developer';
const isReply = ({ role }: ChatMessage): boolean => role === 'assistant';
/** A picture or a file, whose text the model could read. */
const isAttachment = (part: ChatPart): boolean => part.type === 'other' && part.text[0] === '[';

export function textOf({ parts }: ChatMessage): string {
  const texts = parts.flatMap((part) => {
    if (part.type === 'data') return jsonText(part.value) ?? [];
    return part.type === 'text' && part.text.trim() !== '' ? part.text : [];
  });
  return texts.join('\n');
}

/** What a model said, in its reply (`isNew`) or in a later prompt. */
export function feedWords(
  feed: SessionFeed,
  message: ChatMessage,
  around: KnownCall | undefined,
  isNew: boolean,
): void {
  const calls = callsIn(message);
  for (const text of [textOf(message), ...calls.map((call) => jsonText(call.arguments))])
    if (text) feed.addWords(text, around);
  feed.known.asked(calls, isNew);
}

function feedResult(feed: SessionFeed, call: KnownCall, text: string | null, place: Place): void {
  if (call.state !== 'refused' && text && !feed.texts.has('tool', text))
    feed.addResult(call, text, call.place ?? place);
}

function feedResults(feed: SessionFeed, { parts }: ChatMessage, place: Place): void {
  for (const part of parts) {
    if (part.type === 'provider_tool' && part.call)
      feed.known.asked([{ type: 'tool_call', callId: part.callId, ...part.call }], false);
    const outcome = part.type === 'provider_tool' ? part.outcome : part.type === 'tool_result' ? part : undefined;
    if (!outcome || !('callId' in part)) continue;
    const call = feed.known.answeredBy(part.callId);
    const status = 'status' in outcome ? outcome.status : outcome.failed ? 'error' : 'ok';
    if (status === 'denied') call.state = 'refused';
    feedResult(feed, call, jsonText(outcome.result), place);
    if (call.place || call.state === 'refused' || call.state === 'ended') continue;
    if (call.name && call.arguments && isNamedAsWrite(call.name)) feed.texts.addStored(call.arguments);
    feed.ended(call, status === 'ok');
  }
}

/** Alone in its prompt and made of a model's last words, it is a task for another model or a flattened history. */
function isComposedInput({ lastReply }: SessionFeed, text: string): boolean {
  const [shorter, longer] = text.length < lastReply.length ? [text, lastReply] : [lastReply, text];
  return shorter.length >= MIN_SHARED_CHARS && longer.includes(shorter);
}

/** Adds what a prompt holds and no earlier step or prompt did. */
export function feedPrompt(feed: SessionFeed, messages: readonly ChatMessage[], setting: PromptSetting): void {
  const { texts } = feed;
  const { place, around, isDelegated, input, replies } = setting;
  const lastReply = messages.findLastIndex(isReply);
  let said = '';
  for (const [index, message] of messages.entries()) {
    if (message.cut) texts.lacks('withheld');
    if (isReply(message)) feedWords(feed, message, around, false);
    feedResults(feed, message, place);
    const text = isSystem(message) ? '' : textOf(message);
    if (isReply(message)) said = text;
    else if (message.parts.some(isAttachment)) texts.lacks('unexported');
    if (!text || isReply(message) || texts.has('user', text)) continue;
    const observed = isObservation(text) || isAction(said) ? text : observationIn(text, feed.action);
    if (message.role === 'tool') feedResult(feed, feed.known.answeredBy(null), text, place);
    else if (observed) feedResult(feed, feed.known.observed(said || feed.lastReply, around), observed, place);
    else if (input && userText([message]) === input.text)
      texts.add({ from: 'user', composed: lastReply < 0 && isComposedInput(feed, text), place: input.place }, text);
    else if (isDelegated) feed.addWords(text, around);
    else if (replies.has(said)) feedResult(feed, feed.known.observed(said, around), text, place);
    else texts.add({ from: 'user', composed: index > lastReply || replies.size > 0, place }, text);
  }
  // Instructions are written anew for each call, so they come after whatever may have been pasted into them.
  for (const text of messages.filter(isSystem).map(textOf))
    if (text && !texts.has('system', text)) texts.add({ from: 'system', place }, text, around?.echoes);
}

/** Adds the input that a turn states. */
export function feedInput(feed: SessionFeed, input: string, place: Place): void {
  const messages = conversationIn(input);
  if (messages) {
    const own = { text: userText(messages) ?? '', place };
    feedPrompt(feed, messages, { place, around: undefined, isDelegated: false, input: own, replies: new Set() });
  } else feed.texts.add({ from: 'user', place }, input);
}
