import type { PriceBook } from '@navlog/sdk/pricing';
import type { ApprovalStep, ToolStep } from '../../../model/step.ts';
import { jsonText } from '../../dialects/json.ts';
import type { ChatMessage, ToolCallPart, ToolResultPart } from '../../dialects/messages/chat-message.ts';
import { flaggedError, resultStatus } from '../../dialects/tool-payload.ts';
import { roundMs, toIso } from '../nodes/clock.ts';
import type { SpanNode } from '../nodes/span-node.ts';
import { isAgentsCall } from '../nodes/span-node.ts';
import { takenBy } from '../steps/to-step.ts';
import { type Attempt, isStopped } from './attempt.ts';
import { inferVerdict } from './infer-approvals.ts';
import { resultsFor } from './repeated-call-ids.ts';

const resultsIn = (messages: readonly ChatMessage[]): ToolResultPart[] =>
  messages.flatMap(({ parts }) => parts.filter((part) => part.type === 'tool_result'));

/** A result as a tool's step shows it. */
function outcomeOf(found: ToolResultPart): Pick<ToolStep, 'result' | 'error'> {
  const result = jsonText(found.result);
  if (resultStatus(found) === 'ok') return { result, error: null };
  return { result: null, error: flaggedError(result) ?? result ?? 'error' };
}

/** All that is known of its time is the gap in which it ran. */
function inferredTool(
  id: string,
  request: ToolCallPart,
  found: ToolResultPart,
  [fromMs, toMs]: [number, number],
  prices: PriceBook,
): ToolStep {
  return {
    id,
    kind: 'tool',
    startedAt: toIso(fromMs),
    durationMs: roundMs(Math.max(0, toMs - fromMs)),
    inferred: true,
    name: request.name,
    callId: request.callId,
    arguments: jsonText(request.arguments),
    ...outcomeOf(found),
    risk: null,
    cost: prices.priceToolCall(request.name),
    planItemId: null,
    verdictStepId: null,
  };
}

function addTool(attempt: Attempt, found: ToolResultPart, seenMs: number, prices: PriceBook): void {
  const { last, request } = attempt;
  if (!request) return;
  if (resultStatus(found) === 'denied') {
    inferVerdict(attempt, 'deny', jsonText(found.result));
    return;
  }
  const id = `${last.id}-tool-${last.followers?.length ?? 0}`;
  attempt.tool = inferredTool(id, request, found, [last.followMs, seenMs], prices);
  last.follow(takenBy(attempt.tool, last.agent));
}

/** A call with no span shows that it ran when its result reaches the model. One that has a span may lack its result. */
export function needsResult(attempt: Attempt): boolean {
  const { request, tool, handoff, pause } = attempt;
  if (!request || handoff || (pause && !tool)) return false;
  return tool ? tool.result === null && tool.error === null && !tool.running : !isStopped(attempt);
}

const isAssistant = ({ role }: ChatMessage): boolean => role === 'assistant';

/** The calls of the last round before a model call, and the results that it is given, by call id. */
export function carriedCalls(model: SpanNode): {
  requests: ToolCallPart[];
  results: Map<string | null, ToolResultPart>;
} {
  const input = model.latestInput((latest) => latest.some(isAssistant));
  const asked = input.findLastIndex(isAssistant);
  return {
    requests: input[asked]?.parts.filter((part) => part.type === 'tool_call') ?? [],
    results: new Map(resultsIn(input.slice(asked + 1)).map((part) => [part.callId, part])),
  };
}

/** The approved calls with which a run resumes, where they have no span. */
export function inferResumedTools(
  resumed: readonly ApprovalStep[],
  ordered: readonly SpanNode[],
  prices: PriceBook,
): ToolStep[] {
  const model = resumed.length > 0 ? ordered.find(({ step }) => step?.kind === 'model') : undefined;
  if (!model) return [];
  const { requests, results } = carriedCalls(model);
  const unseen = new Map(requests.map((request) => [request.callId, request]));
  for (const { step } of ordered) if (step?.kind === 'tool') unseen.delete(step.callId);
  return resumed.flatMap(({ id, callId, startedAt }) => {
    const [request, found] = [unseen.get(callId), results.get(callId)];
    if (!request || !found || resultStatus(found) === 'denied') return [];
    return inferredTool(`${id}-tool`, request, found, [Date.parse(startedAt), model.startMs], prices);
  });
}

function settle(round: readonly Attempt[], next: SpanNode, prices: PriceBook): void {
  const ids = round.filter(needsResult).map(({ request }) => request?.callId ?? null);
  const input = next.latestInput((latest) => {
    const answered = new Set(resultsIn(latest).map(({ callId }) => callId));
    return latest.some(isAssistant) && ids.every((id) => id === null || answered.has(id));
  });
  const byId = resultsFor(
    round.map(({ request }) => request),
    input,
  );
  // With no ids, results follow the last request in the order in which the tools were asked for.
  const trailing = resultsIn(input.slice(input.findLastIndex(isAssistant) + 1));
  round.forEach((attempt, index) => {
    const callId = attempt.request?.callId ?? null;
    const placed = trailing.length === round.length ? trailing[index] : undefined;
    const found = callId === null ? placed : (byId[index] ?? (placed?.callId === null ? placed : undefined));
    if (!found || !needsResult(attempt)) return;
    if (!attempt.tool) addTool(attempt, found, next.startMs, prices);
    // Its span ended well, so words alone do not make it a failure.
    else if (found.status === 'error' || flaggedError(jsonText(found.result)))
      Object.assign(attempt.tool, outcomeOf(found));
    else attempt.tool.result = jsonText(found.result);
  });
}

/** How many later model calls are searched for a round's results, since other calls may come between. */
const LOOK_AHEAD = 3;

/** Adds the tool calls that are known only from messages. A model's input is parsed only if a call needs it. */
export function inferTools(ordered: readonly SpanNode[], attempts: readonly Attempt[], prices: PriceBook): void {
  if (!attempts.some(needsResult)) return;
  const models = ordered.filter(isAgentsCall);
  const rounds = Map.groupBy(
    attempts.filter(({ request }) => request),
    ({ first }) => first,
  );
  for (const calls of Map.groupBy(models, ({ agent }) => agent).values()) {
    calls.forEach((model, index) => {
      const round = rounds.get(model) ?? [];
      for (const next of calls.slice(index + 1, index + 1 + LOOK_AHEAD)) {
        if (round.some(needsResult)) settle(round, next, prices);
        if (round.some(({ request }) => request?.callId === null)) break;
      }
    });
  }
}
