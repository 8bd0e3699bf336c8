import type { LogRecord, Span, TraceRecord } from '../../model/records.ts';
import { inWritingOrder, type Layout, LOGS, RequestFrame, SPANS } from '../../pipeline/otlp/encode-json.ts';

/** The OpenTelemetry Collector's file receiver reads lines of up to 1 MiB, unless it is told otherwise. */
const LINE_BYTES = 1_000_000;

function* linesOf<Item extends Span | LogRecord>(records: Item[], layout: Layout<Item>): Generator<string> {
  const newFrame = (): RequestFrame => new RequestFrame(layout, { withLimits: true });
  let frame = newFrame();
  let line = '';
  let bytes = 0;
  for (const record of inWritingOrder(records)) {
    const text = JSON.stringify(layout.encode(record));
    let piece = frame.lead(record.origin) + text;
    if (line && bytes + Buffer.byteLength(piece) > LINE_BYTES) {
      yield `${line}${frame.end}\n`;
      [frame, line, bytes] = [newFrame(), '', 0];
      piece = frame.lead(record.origin) + text;
    }
    line += piece;
    bytes += Buffer.byteLength(piece);
  }
  if (line) yield `${line}${frame.end}\n`;
}

/** A trace as OTLP/JSON lines: one for its spans and one for its logs, or more when it is large. One is held at a time. */
export function* exportLines({ spans, logs }: TraceRecord): Generator<string> {
  yield* linesOf(spans, SPANS);
  yield* linesOf(logs, LOGS);
}
