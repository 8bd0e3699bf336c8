import type { PriceBook } from '@navlog/sdk/pricing';
import { jsonText } from '../dialects/json.ts';
import type { ChatMessage, ToolResultPart } from '../dialects/messages/chat-message.ts';
import { roundMs, toIso } from './clock.ts';
import { inferVerdict } from './infer-approvals.ts';
import type { SpanNode } from './span-node.ts';
import { takenBy } from './to-step.ts';
import { type Attempt, isStopped } from './tool-attempts.ts';

const resultsIn = (messages: readonly ChatMessage[]): ToolResultPart[] =>
  messages.flatMap(({ parts }) => parts.filter((part) => part.type === 'tool_result'));

/** OpenAI's messages have no flag for a failure, so loops and frameworks tell the model in these words. */
const ERROR_TEXT = /^(\w{0,40}(Error|Exception): |An error occurred while running the tool)/;

function addTool(attempt: Attempt, found: ToolResultPart, seenMs: number, prices: PriceBook): void {
  const { last, request } = attempt;
  if (!request) return;
  const result = jsonText(found.result);
  if (found.status === 'denied') {
    inferVerdict(attempt, 'deny', result);
    return;
  }
  const failed = found.status === 'error' || ERROR_TEXT.test(result ?? '');
  attempt.tool = {
    id: `${last.id}-tool-${last.followers?.length ?? 0}`,
    kind: 'tool',
    startedAt: toIso(last.followMs),
    // All that is known is the gap in which it ran.
    durationMs: roundMs(Math.max(0, seenMs - last.followMs)),
    inferred: true,
    name: request.name,
    callId: request.callId,
    arguments: jsonText(request.arguments),
    result: failed ? null : result,
    error: failed ? (result ?? 'error') : null,
    risk: null,
    cost: prices.priceToolCall(request.name),
    planItemId: null,
    verdictStepId: null,
  };
  last.follow(takenBy(attempt.tool, last.agent));
}

/** A call with no span shows that it ran when its result reaches the model. One that has a span may lack its result. */
function needsResult(attempt: Attempt): boolean {
  const { request, tool, handoff, pause } = attempt;
  if (!request || handoff || (pause && !tool)) return false;
  return tool ? tool.result === null && tool.error === null && !tool.running : !isStopped(attempt);
}

const isAssistant = ({ role }: ChatMessage): boolean => role === 'assistant';

function settle(round: readonly Attempt[], next: SpanNode, prices: PriceBook): void {
  const ids = round.filter(needsResult).map(({ request }) => request?.callId ?? null);
  const input = next.latestInput((latest) => {
    const answered = new Set(resultsIn(latest).map(({ callId }) => callId));
    return ids.every((id) => (id === null ? latest.some(isAssistant) : answered.has(id)));
  });
  const byId = new Map(resultsIn(input).map((part) => [part.callId, part]));
  // With no ids, results follow the last request in the order in which the tools were asked for.
  const trailing = resultsIn(input.slice(input.findLastIndex(isAssistant) + 1));
  round.forEach((attempt, index) => {
    const callId = attempt.request?.callId ?? null;
    const placed = trailing.length === round.length ? trailing[index] : undefined;
    const found = callId === null ? placed : (byId.get(callId) ?? (placed?.callId === null ? placed : undefined));
    if (!found || !needsResult(attempt)) return;
    if (attempt.tool) attempt.tool.result = jsonText(found.result);
    else addTool(attempt, found, next.startMs, prices);
  });
}

/** How many later model calls are searched for a round's results, since other calls may come between. */
const LOOK_AHEAD = 3;

/** Adds the tool calls that are known only from messages. A model's input is parsed only if a call needs it. */
export function inferTools(ordered: readonly SpanNode[], attempts: readonly Attempt[], prices: PriceBook): void {
  if (!attempts.some(needsResult)) return;
  const models = ordered.filter(
    ({ step, owner }) => step?.kind === 'model' && !step.embedding && owner?.reading.role !== 'verdict',
  );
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
