import { GEN_AI } from '@navlog/sdk/conventions';
import type { LogRecord, Span } from '../../../model/records.ts';
import { genAi } from '../conventions/gen-ai.ts';
import { genAiOutput } from '../conventions/gen-ai-content.ts';
import type { Dialect } from '../dialect.ts';
import { parseJson } from '../json.ts';
import type { ChatMessage } from '../messages/chat-message.ts';
import { withCallsAsAnswers } from '../messages/chat-message.ts';
import { readMessages } from '../messages/read-messages.ts';
import { type Fields, fieldsOf, label } from '../values.ts';

/** Format 1 lists a call's messages in one attribute. A tool's result has the call's `id`, and the reply is a `message`. */
function eventsOf({ attributes }: Span): Fields[] {
  const events = parseJson(attributes.events);
  return Array.isArray(events) ? events.map(fieldsOf) : [];
}

function outputOf(span: Span, logs: readonly LogRecord[]): ChatMessage[] {
  const result = span.attributes.final_result;
  if (result !== undefined) {
    const { calls, approvals } = fieldsOf(parseJson(result));
    // A run that stops for deferred calls has them as its result.
    return Array.isArray(calls) && Array.isArray(approvals) ? [] : readMessages(result, 'assistant');
  }
  const reply = eventsOf(span).find(({ message }) => message)?.message;
  const messages = reply ? readMessages(reply, 'assistant') : genAiOutput(span, logs);
  return withCallsAsAnswers(messages, /^final_result(?:_|$)/);
}

/** Pydantic AI, in every version of its format. Model and tool spans differ from GenAI's only in their messages. */
export const pydanticAi: Dialect = {
  read(span) {
    if (span.origin.scopeName !== 'pydantic-ai') return null;
    const a = span.attributes;
    if (span.name === 'agent run') return { role: 'agent', name: label(a[GEN_AI.agentName] ?? a.agent_name) };
    return span.name === 'running tools' ? { role: 'wrapper', name: null } : genAi.read(span);
  },
  input: (span) =>
    readMessages(
      eventsOf(span).filter(({ message }) => !message),
      'user',
    ),
  output: outputOf,
  structural: [/agent_name/],
  withoutContent: (a, key, outline) =>
    key === 'events' && a[GEN_AI.operation] === 'chat' ? outline(a[key] ?? null, 'llm') : undefined,
};
