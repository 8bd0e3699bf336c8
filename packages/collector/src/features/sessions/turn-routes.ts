import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { Context, TypedResponse } from 'hono';
import { z } from 'zod';
import { limitTo } from '../../host/limit-to.ts';
import { createRouter, json, notFound, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { withLogsAsEvents } from '../../model/logs-as-events.ts';
import { stepSchema } from '../../model/step.ts';
import { turnSchema } from '../../model/turn.ts';
import { turnJson } from '../../model/turn-json.ts';
import { UserError } from '../../model/user-error.ts';
import { say } from '../../model/wording.ts';
import { spanRequestPieces } from '../../pipeline/otlp/encode-json.ts';
import { readTurn } from '../../store/read-traces.ts';

const SENT_CHARS = 2 ** 18;
const NO_TURN = say('No turn has this trace id.', '没有这个追踪 ID 的轮次。');

const id = z.string().max(256);
const params = z.object({ traceId: id });
const flag = z.stringbool().optional();

/** Writes JSON only as fast as the client reads it, and lets other requests in meanwhile. */
function streamJson(c: Context, pieces: Iterable<string>): never {
  async function* parts(): AsyncGenerator<Buffer> {
    let text = '';
    for (const piece of pieces) {
      text += piece;
      if (text.length < SENT_CHARS) continue;
      yield Buffer.from(text);
      text = '';
      await setImmediate();
    }
    yield Buffer.from(text);
  }
  return c.body(Readable.toWeb(Readable.from(parts(), { objectMode: false })) as ReadableStream, 200, {
    'content-type': 'application/json',
  }) as never;
}

export function turnRoutes(host: ServingHost) {
  return createRouter()
    .openapi(
      teamRoute('get', '/turns/{traceId}', 'view', {
        summary: 'One turn, with its payloads whole',
        request: { params, query: z.object({ messages: flag }) },
        responses: { 200: json(turnSchema) },
      }),
      async (c) => {
        const { traces } = limitTo(host, c.var.reach);
        const { messages } = c.req.valid('query');
        const turn = (await readTurn(traces, c.req.valid('param').traceId, { messages })) ?? notFound(NO_TURN);
        return messages ? streamJson(c, turnJson(turn)) : c.json(turn);
      },
    )
    .openapi(
      teamRoute('get', '/turns/{traceId}/steps/{stepId}', 'view', {
        summary: "One step, whole, with a model call's messages",
        request: { params: params.extend({ stepId: id }) },
        responses: { 200: json(stepSchema) },
      }),
      async (c) => {
        const { traces } = limitTo(host, c.var.reach);
        const { traceId, stepId } = c.req.valid('param');
        const { steps } = (await readTurn(traces, traceId, { messages: true })) ?? notFound(NO_TURN);
        return c.json(
          steps.find((step) => step.id === stepId) ??
            notFound(say('The turn has no step with this id.', '这一轮没有这个 ID 的步骤。')),
        );
      },
    )
    .openapi(
      teamRoute('get', '/turns/{traceId}/spans', 'view', {
        summary: 'The stored, redacted spans of a trace, as an OTLP/JSON export request',
        request: { params, query: z.object({ spanId: id.optional(), outline: flag, logs: flag }) },
        responses: { 200: json(z.object({ resourceSpans: z.array(z.unknown()) })) },
      }),
      async (c) => {
        const { traces } = limitTo(host, c.var.reach);
        const { spanId, outline, logs } = c.req.valid('query');
        const [trace] = await traces.read({}, [c.req.valid('param').traceId.toLowerCase()]);
        const { record } = trace ?? notFound(say('No trace has this id.', '没有这个 ID 的追踪。'));
        if (!record)
          throw new UserError(
            say(
              'This trace is set aside. "navlog export" writes it out.',
              '这条追踪已被搁置，可以用“navlog export”导出。',
            ),
            { status: 409 },
          );
        let { spans } = record;
        if (spanId) spans = spans.filter((span) => span.spanId === spanId.toLowerCase());
        if (logs) spans = withLogsAsEvents(spans, record.logs);
        if (outline) spans = spans.flatMap((span) => (span.disputed ? [] : { ...span, attributes: {}, events: [] }));
        return streamJson(c, spanRequestPieces(spans)) as TypedResponse<{ resourceSpans: never[] }, 200, 'json'>;
      },
    );
}
