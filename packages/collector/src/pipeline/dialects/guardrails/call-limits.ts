// LangChain's call-limit middleware. It refuses by throwing, or by answering in the tool's or the model's place.

import type { Attributes, Span } from '../../../model/records.ts';
import { GRAPH_INPUT_KEYS } from '../control-flow/interrupts.ts';
import type { Dialect, VerdictReading } from '../dialect.ts';
import { parseJson } from '../json.ts';
import { callsIn, type ToolCallPart } from '../messages/chat-message.ts';
import { readMessage } from '../messages/read-message.ts';
import { readMessages } from '../messages/read-messages.ts';
import { type Fields, fieldsOf, firstLabel, label, word } from '../values.ts';
import { errorOf, NODE_OUTPUT_KEYS } from './framework-guardrails.ts';

const TOOL_REFUSED = 'Tool call limit exceeded.';
const MODEL_REFUSED = 'Model call limits exceeded';
export const LIMIT_ERROR = /(?:Tool|'[\w.-]{1,100}' tool) call limit reached|Model call limits exceeded/;
const WITH_COUNTS = new RegExp(`(?:${LIMIT_ERROR.source})[\\w :/(),]{0,200}`);
/** A node returns only what it adds, so the words come early. A whole conversation may hold them anywhere. */
const OPENING_CHARS = 600;

/** OpenLLMetry for JavaScript gives every node of a graph one name. */
const mayLimit = ({ name }: Span): boolean =>
  name.includes('CallLimitMiddleware') || name === 'workflow RunnableSequence';

const opensWith = ({ content }: Fields, words: string): boolean => label(content)?.startsWith(words) === true;

/** The messages of a node's output, if the first is a limit's refusal. */
function refusalsIn(output: unknown): Fields[] {
  const opening = label(output)?.slice(0, OPENING_CHARS);
  if (!opening?.includes(TOOL_REFUSED) && !opening?.includes(MODEL_REFUSED)) return [];
  const state = fieldsOf(parseJson(output));
  const given = [fieldsOf(state.outputs ?? state).messages].flat().map(fieldsOf);
  if (readMessage(given[0] ?? {})?.role === 'user') return [];
  const messages = given.map((message) => fieldsOf(message.kwargs ?? message));
  const [first = {}] = messages;
  if (opensWith(first, MODEL_REFUSED)) return [first];
  return opensWith(first, TOOL_REFUSED) ? messages.filter((message) => opensWith(message, TOOL_REFUSED)) : [];
}

/** Langfuse for JavaScript drops a result's call id, and gives its tool as the role. */
const lacksId = (refusal: Fields): boolean => opensWith(refusal, TOOL_REFUSED) && refusal.tool_call_id === undefined;

function callsJudged(a: Attributes): ToolCallPart[] {
  return callsIn(readMessages(firstLabel(a, GRAPH_INPUT_KEYS), 'user').at(-1));
}

/** Of a tool's calls, a limit refuses the last. */
function refusedCalls(a: Attributes, output: unknown): { tool: string | null; callId: string | null; said: unknown }[] {
  const refusals = refusalsIn(output).filter((message) => opensWith(message, TOOL_REFUSED));
  const asked = Map.groupBy(refusals.some(lacksId) ? callsJudged(a) : [], ({ name }) => name);
  return refusals
    .toReversed()
    .map(({ name, role, tool_call_id: id, content }) => {
      const tool = label(name ?? role);
      return { tool, callId: label(id) ?? asked.get(tool ?? '')?.pop()?.callId ?? null, said: content };
    })
    .reverse();
}

const denial = (reason: string | null): VerdictReading => ({
  role: 'verdict',
  outcome: 'deny',
  rule: reason?.startsWith(MODEL_REFUSED) ? 'ModelCallLimitMiddleware' : 'ToolCallLimitMiddleware',
  reason,
  stage: 'budget',
  category: 'budget',
});

export const langChainCallLimits: Dialect = {
  read(span) {
    if (!mayLimit(span)) return null;
    const thrown = WITH_COUNTS.exec(errorOf(span))?.[0];
    if (thrown) return denial(thrown);
    const [first] = refusalsIn(firstLabel(span.attributes, NODE_OUTPUT_KEYS));
    return first && opensWith(first, MODEL_REFUSED) ? denial(label(first.content)) : null;
  },
  attachedVerdicts(span) {
    if (!mayLimit(span)) return null;
    return refusedCalls(span.attributes, firstLabel(span.attributes, NODE_OUTPUT_KEYS)).map(({ said, ...call }) => ({
      timeNs: span.startNs,
      reading: { ...denial(label(said)), ...call },
    }));
  },
  withoutContent(a, key) {
    if (GRAPH_INPUT_KEYS.includes(key) && refusalsIn(firstLabel(a, NODE_OUTPUT_KEYS)).some(lacksId)) {
      const calls = callsJudged(a).map(({ callId, name }) => ({ id: word(callId), name: word(name) }));
      return JSON.stringify([{ role: 'assistant', tool_calls: calls }]);
    }
    const [first] = NODE_OUTPUT_KEYS.includes(key) ? refusalsIn(a[key]) : [];
    if (!first) return undefined;
    if (opensWith(first, MODEL_REFUSED)) return JSON.stringify({ messages: [{ type: 'ai', content: MODEL_REFUSED }] });
    const messages = refusedCalls(a, a[key]).map(({ tool, callId }) => ({
      type: 'tool',
      content: TOOL_REFUSED,
      name: word(tool),
      tool_call_id: word(callId),
    }));
    return JSON.stringify({ messages });
  },
};
