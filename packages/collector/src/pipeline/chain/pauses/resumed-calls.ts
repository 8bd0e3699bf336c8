import { isOpenAiAgents } from '../../dialects/control-flow/left-open.ts';
import { jsonText, normalJson } from '../../dialects/json.ts';
import { resultStatus } from '../../dialects/tool-payload.ts';
import type { SpanNode } from '../nodes/span-node.ts';

/**
 * OpenAI's Agents SDK exports no call ids, and a resumed run makes its calls before any model asks for them. Each takes
 * its id from what the next model call is sent, so that it is not taken for a call that was refused.
 */
export function nameResumedCalls(nodes: readonly SpanNode[]): void {
  const own = nodes
    .filter(({ span }) => isOpenAiAgents(span))
    .sort((a, b) => a.startMs - b.startMs || (a.id < b.id ? -1 : 1));
  const model = own.find(({ reading }) => reading.role === 'model');
  const opening = model ? own.slice(0, own.indexOf(model)) : [];
  if (!model || !opening.some(({ reading }) => reading.role === 'tool')) return;

  const parts = model.input.flatMap((message) => message.parts);
  const taken = new Set(opening.map(({ reading }) => ('callId' in reading ? reading.callId : null)));
  for (const part of parts) if (part.type === 'tool_result' && resultStatus(part) === 'denied') taken.add(part.callId);
  const open = parts.filter((part) => part.type === 'tool_call').filter(({ callId }) => !taken.has(callId));
  const keyOf = (name: string, given: string | null): string => `${name} ${normalJson(given ?? '')}`;
  const byCall = Map.groupBy(open, (part) => keyOf(part.name, jsonText(part.arguments)));
  for (const { reading } of opening.toReversed()) {
    if (reading.role === 'tool')
      reading.callId ??= byCall.get(keyOf(reading.name, reading.arguments))?.pop()?.callId ?? null;
  }
}
