// ADK's calls have no ids in its messages, so requests, spans and results are tied by their order.
import type { Span } from '../../../model/records.ts';
import { jsonText, sameJson } from '../json.ts';
import { callsIn, type ToolCallPart, type ToolResultPart } from '../messages/chat-message.ts';
import { ADK, adkInput } from './adk-content.ts';

export const isCall = ({ name }: Span): boolean => name === 'call_llm';
export const toolNameOf = ({ name }: Span): string | null => /^execute_tool (?!\(merged)(.+)/.exec(name)?.[1] ?? null;

/** A model call, the tools that ran after it, and the call that was given their results. */
export interface Round {
  call: Span;
  tools: Span[];
  next?: Span;
}

export function roundsOf(siblings: readonly Span[]): Round[] {
  const rounds: Round[] = [];
  for (const span of siblings) {
    const round = rounds.at(-1);
    if (toolNameOf(span) !== null) round?.tools.push(span);
    if (!isCall(span)) continue;
    if (round) round.next = span;
    rounds.push({ call: span, tools: [] });
  }
  return rounds;
}

/** The last exchange in a request: what the model asked for, and what it was told of each. */
export function lastExchange(next: Span | undefined): { asked: ToolCallPart[]; told: ToolResultPart[] } {
  const history = next ? adkInput(next.attributes) : [];
  const at = history.findLastIndex(({ role }) => role === 'assistant');
  const told = history.slice(at + 1).flatMap(({ parts }) => parts.filter((part) => part.type === 'tool_result'));
  return { asked: callsIn(history[at]), told };
}

/** How many calls of one tool are weighed for a span. It keeps the work linear. */
const WINDOW = 16;

/** The span of each request that has one. ADK gives a call its id only after the response is recorded. */
export function pairUp(requests: readonly ToolCallPart[], tools: readonly Span[]): Map<ToolCallPart, Span> {
  const waiting = Map.groupBy(requests.toReversed(), ({ name }): string | null => name);
  const pairs = new Map<ToolCallPart, Span>();
  const bareLast = tools.toSorted((a, b) => Number(ADK.result in b.attributes) - Number(ADK.result in a.attributes));
  for (const tool of bareLast) {
    const open = waiting.get(toolNameOf(tool)) ?? [];
    const given = jsonText(tool.attributes[ADK.arguments]) ?? '';
    const near = open.slice(-WINDOW);
    const request = near.findLast((each) => sameJson(given, jsonText(each.arguments) ?? '{}')) ?? near.at(-1);
    if (!request) continue;
    open.splice(open.lastIndexOf(request), 1);
    pairs.set(request, tool);
  }
  return pairs;
}
