import { quantity } from '../values.ts';
import type { ChatMessage } from './chat-message.ts';

export interface ChoiceSigns {
  /** How many choices were asked for. */
  count: unknown;
  /** Something shows that the messages are the pieces of one reply. */
  isOneReply: boolean;
}

/** OpenAI's Responses API has no choices, and instrumentations write each item of its reply as a message. */
export const isResponsesId = (id: unknown): boolean => typeof id === 'string' && id.startsWith('resp_');

const isThought = ({ parts }: ChatMessage): boolean =>
  parts.length > 0 && parts.every(({ type }) => type === 'reasoning' || type === 'provider_tool');

/** By the conventions each message of a model's output is one choice, and an application goes on with the first. */
export function firstChoice(messages: ChatMessage[], signs: () => ChoiceSigns): ChatMessage[] {
  if (messages.length < 2) return messages;
  const { count, isOneReply } = signs();
  const asked = quantity(count, Number.MAX_SAFE_INTEGER);
  const isSequence = isOneReply || messages.some((message) => message.role !== 'assistant' || isThought(message));
  return (asked === null ? isSequence : asked < 2) ? messages : messages.slice(0, 1);
}
