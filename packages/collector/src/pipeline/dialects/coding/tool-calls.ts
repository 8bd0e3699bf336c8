import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import { type Attributes, type Span, STATUS_ERROR } from '../../../model/records.ts';
import { jsonText } from '../json.ts';
import { withAttributes } from '../mending.ts';
import { byEnd, joined, SLACK_NS } from './join.ts';
import { isEvent, isMinor, ofPart, type Part, partOf } from './piece.ts';
import { withWaits } from './waits.ts';

const ORDER: readonly (Part | undefined)[] = ['verdict', 'approval', 'result'];

const isResult = (span: Span): boolean => partOf(span) === 'result';
const isDecision = (span: Span): boolean => !isResult(span);
const inOrder = (a: Span, b: Span): number => byEnd(a, b) || ORDER.indexOf(partOf(a)) - ORDER.indexOf(partOf(b));

export const isRejection = ({ attributes }: Span): boolean => attributes[DECISION.approvalOutcome] === 'rejected';
const isRefusal = (span: Span): boolean => isRejection(span) || span.attributes[DECISION.verdictOutcome] === 'deny';
const isNamedRefusal = (span: Span): boolean => isRefusal(span) && span.attributes[GEN_AI.toolCallId] !== undefined;

/** The pieces of one call, in order. A piece that names no call stands alone. */
const byCall = (pieces: Span[]): Map<unknown, Span[]> =>
  Map.groupBy(pieces.sort(inOrder), ({ attributes, spanId }) => attributes[GEN_AI.toolCallId] ?? spanId);

const signatureOf = (call: readonly Span[]): string => {
  const attributes = call.at(-1)?.attributes ?? {};
  return `${jsonText(attributes[GEN_AI.toolName])} ${jsonText(attributes[GEN_AI.toolArguments])}`;
};

/** Gemini CLI's events have no call id. A call's spans then have its tool and arguments, and lie within its time. */
function finderIn(own: Map<unknown, Span[]>): (id: unknown, event: Span[]) => Span[] {
  const waiting = Map.groupBy([...own.values()].reverse(), signatureOf);
  return (id, event) => {
    const [alike, run] = [waiting.get(signatureOf(event)), event.findLast(isResult)];
    if (own.has(id) || !alike || !run) return own.get(id) ?? [];
    while ((alike.at(-1)?.[0]?.startNs ?? run.startNs) + SLACK_NS < run.startNs) alike.pop();
    const endNs = alike.at(-1)?.at(-1)?.endNs;
    return (endNs !== undefined && endNs <= run.endNs + SLACK_NS && alike.pop()) || [];
  };
}

/** The events of a call, with what only its spans know: the result, who decided, and how long that took. */
function withSpans(events: Span[], own: readonly Span[]): Span[] {
  if (own.length === 0) return events;
  const callId = { [GEN_AI.toolCallId]: events[0]?.attributes[GEN_AI.toolCallId] ?? null };
  const agrees = own.some(isDecision) && own.some(isRefusal) === events.some(isRefusal);
  const told = Map.groupBy(events, partOf);
  const asTold = (span: Span): Span => joined(span, told.get(partOf(span))?.[0]);
  const ownResult = own.find(isResult);
  const decisions = agrees ? own.filter(isDecision).map(asTold) : events.filter(isDecision);
  const results = events.some(isResult)
    ? events.filter(isResult).map((result) => joined(result, ownResult))
    : own.filter(isResult);
  return [...decisions.map((span) => withAttributes(span, callId)), ...results].sort(inOrder);
}

/** Codex reports a result for a call that it refused, and times each result from before its decision. */
function settled(call: readonly Span[]): Span[] {
  const steps: Span[] = [];
  let decisions: Span[] = [];
  for (const span of call) {
    const last = decisions.at(-1);
    if (!isResult(span)) decisions.push(span);
    else if (!last) steps.push(span);
    else {
      const given = span.attributes[GEN_AI.toolArguments];
      const known: Attributes = given === undefined ? {} : { [GEN_AI.toolArguments]: given };
      for (const decision of decisions) steps.push(withAttributes(decision, known));
      const ran = !isRefusal(last) || span.statusCode !== STATUS_ERROR;
      if (ran) steps.push(span.startNs < last.endNs ? { ...span, startNs: last.endNs } : span);
      decisions = [];
    }
  }
  return steps.concat(decisions);
}

/** Each permission decision and each run of a tool, once. */
export function toolCalls(pieces: readonly Span[]): Span[] {
  const frames = new Map<string | null, Span>(ofPart(pieces, 'frame').map((span) => [span.spanId, span]));
  const hasEvents = pieces.some(isEvent);
  const parts = pieces.filter((span) => ORDER.includes(partOf(span)) && (hasEvents || !isMinor(span)));
  const events = byCall(parts.filter(isEvent));
  const own = byCall(parts.filter((span) => !isEvent(span)).map((span) => joined(span, frames.get(span.parentSpanId))));
  const spansOf = finderIn(own);
  const told = [...events].map(([id, call]) => withSpans(call, spansOf(id, call)));
  // Beside events, a span stands alone only for a refusal that they leave out. Any other has yet to meet its event.
  const untold = [...own].filter(([id, call]) => events.size === 0 || (!events.has(id) && call.some(isNamedRefusal)));
  return withWaits([...told, ...untold.map(([, call]) => call)]).flatMap(settled);
}
