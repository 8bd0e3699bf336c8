import { isObservation, observationIn, withoutDocuments } from '@navlog/sdk/origins';
import type { Turn } from '../../model/turn.ts';
import { type ChatMessage, userText } from '../dialects/messages/chat-message.ts';
import { readMessages } from '../dialects/messages/read-messages.ts';
import type { SessionFeed } from './session-feed.ts';

/** An application may give its whole conversation as a turn's input, with what models and tools said in it. */
export function conversationIn(input: string): ChatMessage[] | undefined {
  const messages = /^\s*[[{]/.test(input) ? readMessages(input, 'user') : [];
  return messages.some(({ role }) => role === 'assistant' || role === 'tool') ? messages : undefined;
}

/** The user's own text in a turn that is about to begin, as the guard has it. */
export function requestOf({ input, steps, warnings }: Turn, { action, request }: SessionFeed): string | undefined {
  if (input === null || warnings.includes('no_content')) return undefined;
  const conversation = conversationIn(input);
  if (conversation) return userText(conversation) ?? undefined;
  // Each call of a model may be a turn of its own, whose input is then only what a tool gave.
  if (isObservation(input) || observationIn(input, action)) return request;
  const asked = steps.findIndex((step) => step.kind === 'model' && !step.embedding);
  const documents = steps
    .slice(0, asked < 0 ? undefined : asked)
    .flatMap((step) => (step.kind === 'retrieval' ? (step.documents ?? []) : []));
  return withoutDocuments(
    input,
    documents.flatMap(({ content }) => content ?? []),
  );
}
