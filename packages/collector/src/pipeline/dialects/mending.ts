// What it takes to rewrite a producer's spans before they are read.
import { DECISION } from '@navlog/sdk/conventions';
import { overlay } from '../../model/history/lazy-attributes.ts';
import { type Attributes, type Span, STATUS_ERROR } from '../../model/records.ts';

export const withAttributes = (span: Span, more: Attributes): Span => ({
  ...span,
  attributes: overlay(span.attributes, more),
});

/** A copy that says only what `attributes` do, with none of the span's events or failure. */
export const withOnlyAttributes = (span: Span, attributes: Attributes): Span => ({
  ...span,
  attributes,
  events: [],
  statusCode: 0,
  statusMessage: '',
});

export const asFailed = (span: Span, statusMessage: string): Span => ({
  ...span,
  statusCode: STATUS_ERROR,
  statusMessage,
});

export const byId = (spans: readonly Span[]): Map<string | null, Span> =>
  new Map(spans.map((span) => [span.spanId, span]));

export const byParent = (spans: readonly Span[]): Map<string | null, Span[]> =>
  Map.groupBy(spans, ({ parentSpanId }) => parentSpanId);

export interface Place {
  parentSpanId: string | null;
  atNs: bigint;
}

/** A span for something that the producer gave none, and that `witness` shows to have happened. */
export function inferredSpan(witness: Span, suffix: string, place: Place, attributes: Attributes): Span {
  return {
    ...withOnlyAttributes(witness, { ...attributes, [DECISION.inferred]: true }),
    spanId: `${witness.spanId}-${suffix}`,
    parentSpanId: place.parentSpanId,
    name: suffix,
    startNs: place.atNs,
    endNs: place.atNs,
  };
}

/** An escalation and its pending approval, which a later turn settles by giving the same `id`. */
export function inferredQuestion(
  witness: Span,
  place: Place,
  rule: string,
  id: string,
  about: Attributes = {},
): Span[] {
  const verdict = { [DECISION.verdictOutcome]: 'escalate', [DECISION.verdictRule]: rule };
  return [
    inferredSpan(witness, `ask-${id}`, place, { ...about, ...verdict }),
    inferredSpan(witness, `wait-${id}`, place, { ...about, [DECISION.approvalId]: id }),
  ];
}
