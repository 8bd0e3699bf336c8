import { GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes } from '../../../../model/records.ts';
import { label } from '../../values.ts';
import { askedPerson, modelCall, type Piece, prompt, reply, SIDE_AGENT, verdict } from '../piece.ts';
import type { CodingAgent } from './agent.ts';
import { type Fork, MOVED, readForkEvent } from './gemini-events.ts';

/** Calls that it makes beside the conversation, such as to suggest the next prompt, have a word for a prompt id. */
const BACKGROUND = /^(?:prompt_suggestion|forked_query|speculation|side-query|compress)/;

const sideAgentOf = (a: Attributes): string | null =>
  label(a.subagent_name) ?? BACKGROUND.exec(label(a.prompt_id ?? a['qwen-code.prompt_id']) ?? '')?.[0] ?? null;

const FORK: Fork = {
  approvals: ['accept', 'modify'],
  sideAgentOf,
  withResponse: (call, text) => (label(text) === null ? [call] : [call, reply(text)]),
};

/** Its span of a question knows how long the call waited, and whether a person or a hook answered. */
function readQuestion(a: Attributes): Piece[] {
  const call = { name: a['tool.name'], id: a['tool.call_id'] };
  const approved = label(a.decision)?.startsWith('proceed') === true;
  if (!approved && a.decision !== 'cancel') return [];
  const byPerson = a.source === 'cli' || a.source === 'ide';
  return byPerson ? askedPerson(call, approved, 'user') : [verdict(call, approved ? 'allow' : 'deny', a.source)];
}

export const qwenCode: CodingAgent = {
  name: 'qwen-code',
  // The spans of its HTTP client name no session, so that no erasure could find them if they were kept.
  sends: ({ scopeName, resource }) =>
    scopeName === 'qwen-code' || (resource['service.name'] === 'qwen-code' && scopeName.startsWith('@opentelemetry/')),
  readEvent: (name, a, id) => readForkEvent(name, a, id, FORK),
  readSpan({ name, attributes: a, statusMessage }) {
    switch (name) {
      case 'qwen-code.interaction':
        return [prompt(null)];
      case 'qwen-code.llm_request':
        return [modelCall(a[GEN_AI.requestModel], { [SIDE_AGENT]: sideAgentOf(a) }, statusMessage || null)];
      case 'qwen-code.tool.blocked_on_user':
        return readQuestion(a);
      default:
        return [];
    }
  },
  // Its prompt's own event has no trace, and its sub-agents and tools' spans do not name the prompt.
  homeOf: () => 'time',
  moved: new Set([...MOVED, 'new_context']),
};
