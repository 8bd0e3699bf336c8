import { overlay } from '../../../model/history/lazy-attributes.ts';
import type { Span } from '../../../model/records.ts';

/** Events and spans read the clock apart, and to the millisecond. */
export const SLACK_NS = 20_000_000n;

/** The span, with the attributes that it lacks taken from another report of the same thing. */
export const joined = (span: Span, other: Span | undefined): Span =>
  other ? { ...span, attributes: overlay(other.attributes, span.attributes) } : span;

export const byStart = (a: Span, b: Span): number => Number(a.startNs - b.startNs);
export const byEnd = (a: Span, b: Span): number => Number(a.endNs - b.endNs);
