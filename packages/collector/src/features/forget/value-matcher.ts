import type { AttributeValue, TraceRecord } from '../../model/records.ts';
import type { Redactor } from '../../pipeline/redact/redactor.ts';
import { undoEscapes } from '../../pipeline/search/undo-escapes.ts';

const normal = (text: string): string => text.normalize('NFKC').toLowerCase();

/** A1 is not in A10, but a Chinese name is in the sentence around it. */
function wholePattern(value: string): string {
  const escaped = value.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+');
  return `${/^[a-z0-9]/.test(value) ? '(?<![a-z0-9])' : ''}${escaped}${/[a-z0-9]$/.test(value) ? '(?![a-z0-9])' : ''}`;
}

/** Tests stored text for a value: as it is, in any letter case, escaped, or as a marker. */
export function valueMatcher(value: string, redactor: Redactor): (text: string) => boolean {
  const forms = [value, undoEscapes(JSON.stringify(value)).slice(1, -1), encodeURIComponent(value.toWellFormed())];
  const spellings = [...forms, redactor.text(value), redactor.identifier(value), ...redactor.markersFor(value)];
  const pattern = new RegExp([...new Set(spellings.map(normal))].map(wholePattern).join('|'));
  return (text) => pattern.test(normal(text)) || (text.includes('\\') && pattern.test(normal(undoEscapes(text))));
}

/** Whether any name, key or value of a trace passes `test`. */
export function someText({ spans, logs }: TraceRecord, test: (text: string) => boolean): boolean {
  const within = (value: AttributeValue): boolean => {
    if (value === null) return false;
    if (typeof value !== 'object') return test(String(value));
    return Array.isArray(value)
      ? value.some(within)
      : Object.entries(value).some(([key, item]) => test(key) || within(item));
  };
  const origins = new Set([...spans, ...logs].map(({ origin }) => origin));
  return (
    spans.some(
      (span) =>
        within([span.name, span.statusMessage, span.attributes]) ||
        span.events.some((event) => within([event.name, event.attributes])) ||
        span.links.some((link) => within(link.attributes)),
    ) ||
    logs.some((log) => within([log.eventName, log.body, log.attributes])) ||
    [...origins].some((origin) => within([origin.resource, origin.scopeAttributes]))
  );
}
