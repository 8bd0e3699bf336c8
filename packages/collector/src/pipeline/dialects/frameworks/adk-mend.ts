import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import { type Attributes, type Span, STATUS_ERROR } from '../../../model/records.ts';
import { jsonText, parseJson, sameJson } from '../json.ts';
import type { ChatMessage, ToolCallPart, ToolResultPart } from '../messages/chat-message.ts';
import { fieldsOf } from '../values.ts';
import { ADK, adkInput, adkOutput, failureIn, responseOf, usageIn } from './adk-content.ts';
import { byId, byParent, inferredSpan, withAttributes } from './mending.ts';

const isCall = ({ name }: Span): boolean => name === 'call_llm';
const isModel = (span: Span): boolean => isCall(span) || span.name.startsWith('generate_content');
export const toolNameOf = ({ name }: Span): string | null => /^execute_tool (?!\(merged)(.+)/.exec(name)?.[1] ?? null;

/** A model's span stays open while the tools that it asked for run, and through any agent that takes over. */
function closeModelSpans(spans: readonly Span[]): Span[] {
  const parents = byId(spans);
  const ends = new Map<string, bigint>();
  const lifted = spans.map((span) => {
    if (isModel(span)) return span;
    let { parentSpanId } = span;
    // Python has two spans for a call, one inside the other.
    for (let level = 0; level < 2; level++) {
      const parent = parents.get(parentSpanId);
      if (!parent || !isModel(parent)) break;
      if (!ends.has(parent.spanId)) ends.set(parent.spanId, span.startNs);
      parentSpanId = parent.parentSpanId;
    }
    return parentSpanId === span.parentSpanId ? span : { ...span, parentSpanId };
  });
  return lifted.map((span) => {
    const endNs = ends.get(span.spanId);
    return endNs !== undefined && endNs > span.startNs && endNs < span.endNs ? { ...span, endNs } : span;
  });
}

/** A model call, the tools that ran after it, and the call that was given their results. */
interface Round {
  call: Span;
  tools: Span[];
  next?: Span;
}

function roundsOf(siblings: readonly Span[]): Round[] {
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

const callsIn = (message: ChatMessage | undefined): ToolCallPart[] =>
  message?.parts.filter((part) => part.type === 'tool_call') ?? [];

/** The last exchange in a request: what the model asked for, and what it was told of each. */
function lastExchange(next: Span | undefined): { asked: ToolCallPart[]; told: ToolResultPart[] } {
  const history = next ? adkInput(next.attributes) : [];
  const at = history.findLastIndex(({ role }) => role === 'assistant');
  const told = history.slice(at + 1).flatMap(({ parts }) => parts.filter((part) => part.type === 'tool_result'));
  return { asked: callsIn(history[at]), told };
}

/** How many calls of one tool are weighed for a span. It keeps the work linear. */
const WINDOW = 16;

/** The span of each request that has one. ADK gives a call its id only after the response is recorded. */
function pairUp(requests: readonly ToolCallPart[], tools: readonly Span[]): Map<ToolCallPart, Span> {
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

/** A model may name a tool that does not exist. The list of tools is not kept at the no-content level. */
function wasOffered(call: Span, { name }: ToolCallPart): boolean {
  const { tools } = fieldsOf(fieldsOf(parseJson(call.attributes[ADK.request])).config);
  return tools === undefined || (jsonText(tools) ?? '').includes(JSON.stringify(name));
}

/** Puts mended and added spans in `mended`. `ended` says that the agent's run is over, and did not fail. */
function mendRound({ call, tools, next }: Round, ended: boolean, mended: Map<string | null, Span>): void {
  const put = (span: Span): unknown => mended.set(span.spanId, span);
  const response = responseOf(call.attributes);
  // Of a stream, only the last chunk is recorded, and that may hold nothing but the counts.
  const streamed = !response.content && usageIn(response) !== undefined;
  let requests = callsIn(adkOutput(call.attributes)[0]);
  const allReturned = tools.length >= requests.length && tools.every(({ attributes }) => ADK.result in attributes);
  if (allReturned && !streamed) return;

  const { asked, told } = lastExchange(next);
  if (streamed && asked.length > 0 && told.length > 0) {
    requests = asked;
    const parts = asked.map(({ callId, name, arguments: given }) => ({
      type: 'tool_call',
      id: callId,
      name,
      arguments: given,
    }));
    put(withAttributes(call, { [GEN_AI.outputMessages]: jsonText([{ role: 'assistant', parts }]) }));
  }
  const pairs = pairUp(requests, tools);
  const place = { parentSpanId: call.parentSpanId, atNs: call.endNs };
  requests.forEach((request, index) => {
    const tool = pairs.get(request);
    const result = told.length === requests.length ? told[index] : undefined;
    const error = result?.status === 'error' ? (failureIn(result.result) ?? 'error') : null;
    const about: Attributes = {
      [GEN_AI.toolName]: request.name,
      [GEN_AI.toolCallId]: request.callId,
      [GEN_AI.toolArguments]: jsonText(request.arguments),
    };
    if (tool) {
      if (error !== null && !(ADK.result in tool.attributes))
        put({ ...tool, statusCode: STATUS_ERROR, statusMessage: error });
    } else if (error !== null) {
      // Every tool that runs has a span, so this error came from a callback or a plugin that kept it from running.
      const verdict = { [DECISION.verdictOutcome]: 'deny', [DECISION.verdictRule]: 'before-tool-callback' };
      put(inferredSpan(call, `refusal-${index}`, place, { ...about, ...verdict, [DECISION.verdictReason]: error }));
    } else if (!next && ended && wasOffered(call, request)) {
      // A plugin asked for confirmation, and the run stopped for it.
      const pause = { [GEN_AI.operation]: 'execute_tool', [DECISION.paused]: true };
      put(inferredSpan(call, `pause-${index}`, place, { ...about, ...pause }));
    }
  });
}

export function mendAdk(given: readonly Span[]): Span[] {
  const spans = closeModelSpans(given);
  const mended = byId(spans);
  for (const [parentId, siblings] of byParent(spans)) {
    const agent = mended.get(parentId);
    const ended = agent !== undefined && agent.statusCode !== STATUS_ERROR;
    for (const round of roundsOf(siblings)) mendRound(round, ended, mended);
  }
  return [...mended.values()];
}
