import { setImmediate } from 'node:timers/promises';
import { HTTPException } from 'hono/http-exception';
import { encodeSpans } from '../../pipeline/otlp/encode-json.ts';
import { readSession } from '../../store/read-traces.ts';
import type { TraceStore } from '../../store/trace-store.ts';
import type { Incident } from './api.ts';

/** A browser has to parse all of it at once. */
const MAX_EXPORT_BYTES = 100 * 2 ** 20;

export interface SessionJsonOptions {
  /** Members of the object besides `turns` and `spans`. */
  head: { id: string; incident: Incident | undefined; language?: string };
  /** Adds the messages of model calls and the raw spans. */
  forReplay: boolean;
  maxBytes?: number;
}

/** A whole session as one JSON object, in pieces. It holds no `<`, so it can stand inside an HTML element. */
export async function sessionJson(
  traces: TraceStore,
  { head, forReplay, maxBytes = MAX_EXPORT_BYTES }: SessionJsonOptions,
): Promise<{ pieces: string[]; turnCount: number }> {
  let bytes = 0;
  const tooLarge = (): HTTPException =>
    new HTTPException(413, {
      message: `This session is larger than the ${maxBytes / 2 ** 20} MiB that one file may hold. Use "navlog export" instead.`,
    });
  const encode = (value: object): string => {
    const text = JSON.stringify(value).replaceAll('<', '\\u003c');
    bytes += Buffer.byteLength(text);
    if (bytes > maxBytes) throw tooLarge();
    return text;
  };

  const turns: string[] = [];
  const spans: string[] = [];
  for await (const { turn, record } of readSession(traces, head.id, { messages: forReplay })) {
    const comma = turns.length > 0 ? ',' : '';
    turns.push(comma + encode(turn));
    if (forReplay) spans.push(`${comma}"${turn.traceId}":${encode(encodeSpans(record.spans))}`);
    await setImmediate();
  }
  const tail = forReplay ? ['],"spans":{', spans, '}}'].flat() : ']}';
  return { pieces: [encode(head).slice(0, -1), ',"turns":[', turns, tail].flat(), turnCount: turns.length };
}
