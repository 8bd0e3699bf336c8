// What the mends of several frameworks share.
import { DECISION } from '@navlog/sdk/conventions';
import { overlay } from '../../../model/history/lazy-attributes.ts';
import type { Attributes, Span } from '../../../model/records.ts';

export const withAttributes = (span: Span, more: Attributes): Span => ({
  ...span,
  attributes: overlay(span.attributes, more),
});

export const byId = (spans: readonly Span[]): Map<string | null, Span> =>
  new Map(spans.map((span) => [span.spanId, span]));

export const byParent = (spans: readonly Span[]): Map<string | null, Span[]> =>
  Map.groupBy(spans, ({ parentSpanId }) => parentSpanId);

/** A span for something that the producer gave none, and that `witness` shows to have happened. */
export function inferredSpan(
  witness: Span,
  suffix: string,
  place: { parentSpanId: string | null; atNs: bigint },
  attributes: Attributes,
): Span {
  return {
    ...witness,
    spanId: `${witness.spanId}-${suffix}`,
    parentSpanId: place.parentSpanId,
    name: suffix,
    startNs: place.atNs,
    endNs: place.atNs,
    attributes: { ...attributes, [DECISION.inferred]: true },
    events: [],
    statusCode: 0,
    statusMessage: '',
  };
}
