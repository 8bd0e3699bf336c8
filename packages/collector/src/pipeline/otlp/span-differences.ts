import type { Attributes, AttributeValue, Span } from '../../model/records.ts';
import { sameText } from './same-text.ts';

/** A field or an attribute in which two spans differ. A value is undefined where that span has none. */
export type SpanDifference = [field: string, first: AttributeValue | undefined, second: AttributeValue | undefined];

const isObject = (value: unknown): value is Attributes => typeof value === 'object' && value !== null;
const asText = (value: AttributeValue): string => (typeof value === 'string' ? value : JSON.stringify(value));
const isHidden = (value: AttributeValue): boolean => typeof value === 'string' && value.includes('[');

function sameValue(a: AttributeValue, b: AttributeValue): boolean {
  if (a === b) return true;
  if (isObject(a) && isObject(b))
    return Array.isArray(a) === Array.isArray(b) && attributeDifferences(a, b).next().done === true;
  // A marker may stand for a value of any type.
  return (isHidden(a) || isHidden(b)) && sameText(asText(a), asText(b));
}

/** One value is read at a time, since a history is written out when it is read. */
function* attributeDifferences(a: Attributes, b: Attributes): Generator<SpanDifference> {
  const [keys, otherKeys] = [new Set(Object.keys(a)), new Set(Object.keys(b))];
  const added = [...otherKeys].filter((key) => !keys.has(key)).reverse();
  for (const key of keys) {
    const value = a[key] ?? null;
    // A key may have been redacted too.
    const next = added.at(-1);
    const otherKey = otherKeys.has(key) ? key : next !== undefined && sameText(key, next) ? added.pop() : undefined;
    const other = otherKey === undefined ? undefined : (b[otherKey] ?? null);
    if (other === undefined || !sameValue(value, other)) yield [key, value, other];
  }
  for (const key of added.reverse()) yield [key, undefined, b[key] ?? null];
}

function timeText(timeNs: bigint): string {
  const second = new Date(Number(timeNs / 1_000_000n)).toISOString().slice(0, -5);
  const fraction = String(timeNs % 1_000_000_000n).padStart(9, '0');
  return `${second}.${fraction.replace(/(000){1,2}$/, '')}Z`;
}

const fieldsOf = (span: Span): Attributes => ({
  name: span.name,
  kind: span.kind,
  parent: span.parentSpanId,
  status: span.statusCode,
  'status message': span.statusMessage,
  events: span.events.map(({ name, timeNs, attributes }) => ({ name, time: timeText(timeNs), attributes })),
  links: span.links.map(({ traceId, spanId, attributes }) => ({ traceId, spanId, attributes })),
});

/**
 * What two versions of a span say differently. The order of attributes, the rules that redacted each, and the resource,
 * which a relay may add to, make no difference.
 */
export function* spanDifferences(a: Span, b: Span): Generator<SpanDifference> {
  if (a.startNs !== b.startNs) yield ['start', timeText(a.startNs), timeText(b.startNs)];
  if (a.endNs !== b.endNs) yield ['end', timeText(a.endNs), timeText(b.endNs)];
  yield* attributeDifferences(a.attributes, b.attributes);
  yield* attributeDifferences(fieldsOf(a), fieldsOf(b));
}
