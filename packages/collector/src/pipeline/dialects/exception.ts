import type { LogRecord, Span } from '../../model/records.ts';
import { label } from './values.ts';

/** What the last exception said. Its event has had several names, and may be the span's own or a log record. */
export function exceptionMessage({ events }: Span, logs: readonly LogRecord[]): string | null {
  const event = [...logs, ...events].findLast(({ attributes }) => label(attributes['exception.message']) !== null);
  return label(event?.attributes['exception.message']);
}
