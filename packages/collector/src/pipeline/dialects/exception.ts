import { WITHHELD } from '../../model/marker.ts';
import type { LogRecord, Span } from '../../model/records.ts';
import { label } from './values.ts';

/**
 * Why a span failed, in the fullest words that were kept. An exception's event has had several names, and may be the
 * span's own or a log record.
 */
export function failureText(span: Span, logs: readonly LogRecord[], type: string | null): string {
  const events = [...logs, ...span.events];
  const last = (key: string): string | null =>
    label(events.findLast(({ attributes }) => label(attributes[key]) !== null)?.attributes[key]);
  const texts = [span.statusMessage, last('exception.message'), type, last('exception.type')].filter(Boolean);
  return texts.find((text) => text !== WITHHELD) ?? texts[0] ?? 'error';
}
