import { rewriteRecords } from '../../model/record-texts.ts';
import type { Attributes, AttributeValue, TraceRecord } from '../../model/records.ts';
import { cutText } from './text/cut.ts';

const SHORT_BYTES = 1000;

function shorten(value: AttributeValue): AttributeValue {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return Buffer.byteLength(text) > SHORT_BYTES ? cutText(text, SHORT_BYTES) : value;
}

function shortenAll({ attributes }: { attributes: Attributes }): void {
  for (const [key, value] of Object.entries(attributes)) attributes[key] = shorten(value);
}

/** Cuts every long value of a redacted record, in place. Its decisions, names and figures stay whole. */
export function shortenRecord(record: TraceRecord): TraceRecord {
  rewriteRecords(record, {
    span: (span) => [span, ...span.events].forEach(shortenAll),
    log(log) {
      shortenAll(log);
      log.body = shorten(log.body);
    },
  });
  return record;
}
