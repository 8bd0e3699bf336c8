// Each piece of a coding agent's run was translated alone. Here they are put together, as the spans of one agent.

import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes, Span } from '../../../model/records.ts';
import { jsonText } from '../json.ts';
import { withAttributes, withOnlyAttributes } from '../mending.ts';
import { byStart, joined } from './join.ts';
import { modelCalls } from './model-calls.ts';
import { IN_RUN, isEvent, isMinor, isSide, ofPart, partOf, SIDE_AGENT } from './piece.ts';
import { beforeNextPrompt } from './timeline.ts';
import { isRejection, toolCalls } from './tool-calls.ts';

const isPiece = (span: Span): boolean => partOf(span) !== undefined;
const isFromModel = (span: Span): boolean => partOf(span) === 'model' || partOf(span) === 'reply';

/** Codex has several spans around a prompt, one inside the other, and may exit before it has sent the outer ones. */
function outermost(runs: readonly Span[]): Span[] {
  const ids = idsOf(runs);
  const inner = new Map(runs.map((run) => [run.parentSpanId, run]));
  return runs.filter((run) => !ids.has(run.parentSpanId)).map((run) => joined(run, inner.get(run.spanId)));
}

/** The agent's span around a prompt may hold the text that the event lacks, or stand in for the event. */
function promptsOf(events: Span[], runs: Span[]): Span[] {
  if (events.length === 0) return runs.map((run) => ({ ...run, endNs: run.startNs }));
  return events.length === 1 && runs.length === 1 ? events.map((event) => joined(event, runs[0])) : events;
}

/** What was said on the way to more work is no answer. */
function withoutAsides(steps: readonly Span[]): Span[] {
  return steps.filter((span, index) => {
    const next = steps[index + 1];
    return partOf(span) !== 'reply' || !next || partOf(next) === 'prompt';
  });
}

const hasMoreToCome = ({ attributes: a }: Span): boolean =>
  a[IN_RUN] === true || /tool/.test(jsonText(a[GEN_AI.finishReasons]) ?? '');

/** No event says that a prompt is done. It is, when the model had the last word or a person turned a call down. */
function isOver(steps: readonly Span[]): boolean {
  const at = steps.findLastIndex((span) => isFromModel(span) || partOf(span) === 'prompt');
  const [last, since] = [steps[at], steps.slice(at + 1)];
  if (since.length > 0) return since.some(isRejection) && !since.some((span) => partOf(span) === 'request');
  return last !== undefined && isFromModel(last) && !hasMoreToCome(last);
}

function agentSpan(spanId: string, inside: readonly [Span, ...Span[]], attributes: Attributes): Span {
  let { startNs, endNs } = inside[0];
  for (const span of inside) {
    if (span.startNs < startNs) startNs = span.startNs;
    if (span.endNs > endNs) endNs = span.endNs;
  }
  const base = withOnlyAttributes(inside[0], { [GEN_AI.operation]: 'invoke_agent', ...attributes });
  return { ...base, spanId, startNs, endNs, links: [] };
}

const idsOf = (spans: readonly Span[]): Set<string | null> => new Set(spans.map(({ spanId }) => spanId));

const under = (parentSpanId: string | null, spans: readonly Span[]): Span[] =>
  spans.map((span) => ({ ...span, parentSpanId }));

function sideAgents(rootId: string, calls: readonly Span[]): Span[] {
  return [...Map.groupBy(calls, ({ attributes }) => attributes[SIDE_AGENT] ?? null)].flatMap(([name, own]) => {
    const agent = agentSpan(`${own[0]?.spanId}-agent`, own as [Span], { [GEN_AI.agentName]: name });
    return [...under(rootId, [agent]), ...under(agent.spanId, own)];
  });
}

/** The trace's spans, with a coding agent's pieces replaced by its run. A trace that has none is returned as it is. */
export function assembleRun(spans: Span[]): Span[] {
  if (!spans.some(isPiece)) return spans;
  const [pieces, others] = [beforeNextPrompt(spans.filter(isPiece)), spans.filter((span) => !isPiece(span))];
  if (pieces.every(isMinor)) return others;

  const prompts = ofPart(pieces, 'prompt');
  const runs = outermost(prompts.filter((span) => !isEvent(span)));
  const calls = modelCalls(pieces);
  const work = [...calls.filter((span) => !isSide(span)), ...toolCalls(pieces), ...ofPart(pieces, 'reply')];
  const steps = withoutAsides([...promptsOf(prompts.filter(isEvent), runs), ...work].sort(byStart));
  // Calls beside the conversation make no turn by themselves.
  if (steps.length === 0) return [...under(null, calls), ...others];
  const running = runs.length === 0 && !spans.some((span) => partOf(span) === 'next') && !isOver(steps);
  const last = steps.at(-1) as Span;
  if (running && partOf(last) === 'request') steps.splice(-1, 1, withAttributes(last, { [DECISION.inProgress]: true }));

  // The root arrives with what ends the run, so that the run's own decisions never seem to have been added to it later.
  const root = agentSpan(`${last.traceId.slice(0, 16)}-run`, [last, ...steps, ...calls, ...runs], {
    [GEN_AI.agentName]: last.attributes[GEN_AI.agentName] ?? null,
    ...(running && { [DECISION.inProgress]: true }),
  });
  // An application may run the agent inside a span of its own, and the agent's tools may report spans of theirs.
  const [otherIds, pieceIds] = [idsOf(others), idsOf(pieces)];
  root.parentSpanId = pieces.find(({ parentSpanId }) => otherIds.has(parentSpanId))?.parentSpanId ?? null;
  return [
    root,
    ...under(root.spanId, [...steps, ...ofPart(pieces, 'note')]),
    ...sideAgents(root.spanId, calls.filter(isSide)),
    ...others.map((span) => (pieceIds.has(span.parentSpanId) ? { ...span, parentSpanId: root.spanId } : span)),
  ];
}
