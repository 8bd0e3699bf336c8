// What a store knows of a span travels in OTLP as two attributes, which no stored span has.
import type { Attributes, Span } from '../../model/records.ts';

const ARRIVED_MS = 'navlog.arrived_ms';
export const DISPUTED = 'navlog.disputed';
/** Of a span that 0.1.0 stored and that was then imported. One that has stayed in its store has no arrival at all. */
const UNKNOWN_MS = 0;

export function arrivalAttributes({ arrivedMs, disputed }: Span): Attributes {
  return { ...(arrivedMs && { [ARRIVED_MS]: arrivedMs }), ...(disputed && { [DISPUTED]: true }) };
}

/** Notes that a span arrives now, or with `keepsStated`, when it says that it did. Only its order makes it disputed. */
export function noteArrival(span: Span, nowMs: number, keepsStated = false): void {
  const { attributes } = span;
  const stated = attributes[ARRIVED_MS];
  if (stated !== undefined) delete attributes[ARRIVED_MS];
  if (attributes[DISPUTED] !== undefined) delete attributes[DISPUTED];
  if (!keepsStated) span.arrivedMs = nowMs;
  else span.arrivedMs = typeof stated === 'number' && stated > 0 ? Math.min(Math.floor(stated), nowMs) : UNKNOWN_MS;
}
