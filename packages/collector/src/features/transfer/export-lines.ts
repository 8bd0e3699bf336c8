import type { TraceRecord } from '../../model/records.ts';
import { encodeLogs, encodeSpans } from '../../pipeline/otlp/encode-json.ts';

/** The OpenTelemetry Collector's file receiver reads lines of up to 1 MiB, unless it is told otherwise. */
const LINE_BYTES = 1_000_000;
const LINE_RECORDS = 200;

function linesOf<Item>(records: Item[], encode: (records: Item[]) => object, perLine = LINE_RECORDS): string[] {
  const lines: string[][] = [];
  for (let start = 0; start < records.length; start += perLine) {
    const slice = records.slice(start, start + perLine);
    const line = `${JSON.stringify(encode(slice))}\n`;
    const parts = Math.ceil(Buffer.byteLength(line) / LINE_BYTES);
    lines.push(parts > 1 && slice.length > 1 ? linesOf(slice, encode, Math.ceil(slice.length / parts)) : [line]);
  }
  return lines.flat();
}

/** A trace as OTLP/JSON lines: one for its spans and one for its logs, or more when it is large. */
export function exportLines({ spans, logs }: TraceRecord): string[] {
  return linesOf(spans, encodeSpans).concat(linesOf(logs, encodeLogs));
}
