import { setImmediate } from 'node:timers/promises';
import { withLogsAsEvents } from '../../model/logs-as-events.ts';
import { turnJson } from '../../model/turn-json.ts';
import { UserError } from '../../model/user-error.ts';
import { say } from '../../model/wording.ts';
import { spanRequestPieces } from '../../pipeline/otlp/encode-json.ts';
import { readSessionOrigins } from '../../store/read-origins.ts';
import { readSession } from '../../store/read-traces.ts';
import type { TraceStore } from '../../store/trace-store.ts';
import type { Incident } from './api.ts';

/** A browser has to parse all of it at once. */
const MAX_EXPORT_BYTES = 100 * 2 ** 20;

type Piece = string | Buffer<ArrayBuffer>;

export interface SessionJsonOptions {
  /** Members of the object besides `origins`, `turns` and `spans`. */
  head: { id: string; incident: Incident | undefined; language?: string };
  /** Adds the messages of model calls and the raw spans. */
  forReplay: boolean;
  maxBytes?: number;
}

/** A whole session as one JSON object. It holds no `<`, so it can stand inside an HTML element. */
export async function sessionJson(
  traces: TraceStore,
  { head, forReplay, maxBytes = MAX_EXPORT_BYTES }: SessionJsonOptions,
): Promise<{ json: Blob; turnCount: number }> {
  let bytes = 0;
  const tooLarge = (): UserError =>
    new UserError(
      say(
        `This session is larger than the ${maxBytes / 2 ** 20} MiB that one file may hold. Use "navlog export" instead.`,
        `这个会话超过了单个文件 ${maxBytes / 2 ** 20} MiB 的上限，请改用“navlog export”。`,
      ),
      { status: 413 },
    );
  // As bytes, which stay outside the heap.
  const encode = (text: string): Buffer<ArrayBuffer> => {
    const piece = Buffer.from(text.replaceAll('<', '\\u003c'));
    bytes += piece.length;
    if (bytes > maxBytes) throw tooLarge();
    return piece;
  };

  const turns: Piece[][] = [];
  const spans: Piece[][] = [];
  for await (const { turn, record } of readSession(traces, head.id, { messages: forReplay })) {
    const comma = turns.length > 0 ? ',' : '';
    turns.push([comma, ...Array.from(turnJson(turn), encode)]);
    if (forReplay) {
      const shown = record ? withLogsAsEvents(record.spans, record.logs) : [];
      spans.push([`${comma}"${turn.traceId}":`, ...Array.from(spanRequestPieces(shown), encode)]);
    }
    await setImmediate();
  }
  const origins = [...(await readSessionOrigins(traces, head.id))].map(([traceId, ofTurn], index) =>
    encode(`${index > 0 ? ',' : ''}"${traceId}":${JSON.stringify(ofTurn)}`),
  );
  const opening = encode(JSON.stringify(head).slice(0, -1));
  const tail = forReplay ? ['],"spans":{', ...spans, '}}'] : [']}'];
  return {
    json: new Blob([opening, ',"origins":{', ...origins, '},"turns":[', ...turns, ...tail].flat()),
    turnCount: turns.length,
  };
}
