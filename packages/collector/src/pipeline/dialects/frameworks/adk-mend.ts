import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import { type Span, STATUS_ERROR } from '../../../model/records.ts';
import { jsonText } from '../json.ts';
import { asFailed, byId, byParent, inferredSpan, withAttributes } from '../mending.ts';
import { callsIn } from '../messages/chat-message.ts';
import { ADK, adkOutput, failureIn, responseOf, usageIn } from './adk-content.ts';
import { aboutCall, answersIn, maybeHeld, questionsOf, unclearAnswers, waitingNodes } from './adk-pauses.ts';
import { isCall, lastExchange, pairUp, type Round, roundsOf } from './adk-rounds.ts';

const isModel = (span: Span): boolean => isCall(span) || span.name.startsWith('generate_content');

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

/** Takes from the next request what the spans of a round leave out. */
function mendRound({ call, tools, next }: Round, put: (span: Span) => void): void {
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
    if (error === null) return;
    if (!tool) {
      // Every tool that runs has a span, so this error came from a callback or a plugin that kept it from running.
      const verdict = {
        [DECISION.verdictOutcome]: 'deny',
        [DECISION.verdictRule]: 'before-tool-callback',
        [DECISION.verdictReason]: error,
      };
      put(inferredSpan(call, `refusal-${index}`, place, { ...aboutCall(request), ...verdict }));
    } else if (!(ADK.result in tool.attributes)) put(asFailed(tool, error));
  });
}

export function mendAdk(given: readonly Span[]): Span[] {
  const spans = closeModelSpans(given);
  const mended = byId(spans);
  const put = (span: Span): unknown => mended.set(span.spanId, span);
  const firstCall = spans.find(isCall);
  for (const [parentId, siblings] of byParent(spans)) {
    const parent = mended.get(parentId);
    const ended = parent !== undefined && parent.statusCode !== STATUS_ERROR;
    for (const round of roundsOf(siblings)) {
      mendRound(round, put);
      if (round.call === firstCall)
        [...answersIn(firstCall, siblings), ...unclearAnswers(firstCall, siblings)].forEach(put);
      if (ended) [...questionsOf(round), ...maybeHeld(round)].forEach(put);
    }
    // A workflow's failure stops at its own node.
    const failed = parent?.name === 'invocation' && siblings.find(({ statusCode }) => statusCode === STATUS_ERROR);
    if (failed && ended) put(asFailed(parent, failed.statusMessage));
  }
  const all = [...mended.values()];
  return all.concat(waitingNodes(all));
}
