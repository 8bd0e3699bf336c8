import { type Span, type SpanEvent, STATUS_ERROR } from '../../../model/records.ts';
import { genAi } from '../conventions/gen-ai.ts';
import type { Dialect, Reading } from '../dialect.ts';
import { type ChatMessage, textMessage } from '../messages/chat-message.ts';
import { readMessages, type Speaker } from '../messages/read-messages.ts';
import { flag, label, oneOf } from '../values.ts';

const SCOPES = new Set(['nemo_guardrails', 'nemo-guardrails']);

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

const USER_SPOKE = 'guardrails.utterance.user.finished';
const BOT_SPOKE = 'guardrails.utterance.bot.started';

function said(events: readonly SpanEvent[], speaker: Speaker, names: readonly string[]): ChatMessage[] {
  const texts = events.flatMap(({ name, attributes }) => (names.includes(name) && label(attributes.content)) || []);
  return texts.length === 0 ? [] : [textMessage(speaker, texts.join('\n'))];
}

/** The request's events may repeat the conversation so far. This turn's begin with the user's last utterance. */
function eventsOfTurn({ events }: Span): SpanEvent[] {
  const start = events.findLastIndex(({ name }) => name === USER_SPOKE);
  return events.slice(Math.max(start, 0));
}

function messagesOf(span: Span, speaker: Speaker, key: string, eventNames: readonly string[]): ChatMessage[] {
  const stated = readMessages(span.attributes[key], speaker);
  return stated.length > 0 ? stated : said(eventsOfTurn(span), speaker, eventNames);
}

/** NVIDIA NeMo Guardrails, from 0.16. */
export const nemoGuardrails: Dialect = {
  read(span) {
    if (span.attributes['rail.type'] !== undefined) return readRail(span);
    if (span.name === 'guardrails.request') return { role: 'agent', name: null };
    if (span.name === 'guardrails.action') return { role: 'wrapper', name: null };
    // Its model calls are GenAI, but for where their text is.
    return SCOPES.has(span.origin.scopeName) ? genAi.read(span) : null;
  },
  structural: [/rail\.decisions/],
  input: (span) => messagesOf(span, 'user', 'guardrails.request.input', [USER_SPOKE, 'gen_ai.content.prompt']),
  output: (span) =>
    messagesOf(span, 'assistant', 'guardrails.request.output', [BOT_SPOKE, 'gen_ai.content.completion']),
};
