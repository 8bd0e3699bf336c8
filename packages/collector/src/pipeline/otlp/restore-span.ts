// Jaeger and Grafana hold a span as flat tags, and do not put everything back when they write it out as OTLP.
import type { Attributes, Span } from '../../model/records.ts';

/** They write a list as JSON text, which only its key tells from text that was sent so. */
const LIST_KEYS = [
  'gen_ai.response.finish_reasons',
  'gen_ai.request.stop_sequences',
  'ai.prompt.tools',
  'ai.settings.stopSequences',
];

/** Removes the first of these tags that is there, and gives its text. */
export function takeTag(tags: Attributes, ...keys: string[]): string {
  const key = keys.find((candidate) => tags[candidate] !== undefined && typeof tags[candidate] !== 'object');
  if (key === undefined) return '';
  const value = String(tags[key]);
  delete tags[key];
  return value;
}

function textList(json: string): string[] | undefined {
  try {
    const value: unknown = JSON.parse(json);
    if (!Array.isArray(value) || !value.every((item) => typeof item === 'string')) return undefined;
    return value.map((item) => item.toWellFormed());
  } catch {
    return undefined;
  }
}

export function restoreSpan(span: Span): void {
  const { attributes } = span;
  takeTag(attributes, 'internal.span.format');
  span.statusMessage ||= takeTag(attributes, 'otel.status_description');
  for (const event of span.events) event.name ||= takeTag(event.attributes, 'event', 'message');
  for (const key of LIST_KEYS) {
    const value = attributes[key];
    if (typeof value === 'string') attributes[key] = textList(value) ?? value;
  }
}
