import { type Span, STATUS_ERROR } from '../../../model/records.ts';
import type { Dialect, Reading } from '../dialect.ts';
import { type ChatMessage, textMessage } from '../messages/chat-message.ts';
import { readMessages, type Speaker } from '../messages/read-messages.ts';
import { flag, label, oneOf } from '../values.ts';

function readRail({ attributes: a, name, statusCode }: Span): Reading {
  const type = label(a['rail.type'])?.toLowerCase() ?? '';
  const stopped = flag(a['rail.stop']) === true || [a['rail.decisions']].flat().includes('stop');
  // Dialog and generation rails produce the reply, and judge nothing unless they stop it. One that broke judged nothing.
  if (!stopped && (type === 'dialog' || type === 'generation' || statusCode === STATUS_ERROR)) {
    return { role: 'wrapper', name: null, visible: statusCode === STATUS_ERROR };
  }
  return {
    role: 'verdict',
    outcome: stopped ? 'deny' : 'allow',
    rule: label(a['rail.name']) ?? name,
    reason: label(a['guardrails.rail.reason']),
    stage: type.startsWith('tool') ? 'tool' : oneOf(['input', 'output'], type),
  };
}

/** The last utterance of one side. The request's events repeat the conversation so far. */
function utterance({ events }: Span, speaker: Speaker, name: string, key: string): ChatMessage[] {
  const text = label(events.findLast((event) => event.name === name)?.attributes[key]);
  return text === null ? [] : [textMessage(speaker, text)];
}

const orElse = (messages: ChatMessage[], others: () => ChatMessage[]): ChatMessage[] =>
  messages.length > 0 ? messages : others();

/** NVIDIA NeMo Guardrails, from 0.16. Its model calls are GenAI. */
export const nemoGuardrails: Dialect = {
  read(span) {
    if (span.attributes['rail.type'] !== undefined) return readRail(span);
    if (span.name === 'guardrails.request') return { role: 'agent', name: null };
    return span.name === 'guardrails.action' ? { role: 'wrapper', name: null } : null;
  },
  structural: [/rail\.decisions/],
  input: (span) =>
    orElse(readMessages(span.attributes['guardrails.request.input'], 'user'), () =>
      utterance(span, 'user', 'guardrails.utterance.user.finished', 'final_transcript'),
    ),
  output: (span) =>
    orElse(readMessages(span.attributes['guardrails.request.output'], 'assistant'), () =>
      utterance(span, 'assistant', 'guardrails.utterance.bot.started', 'script'),
    ),
};
