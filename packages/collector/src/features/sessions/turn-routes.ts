import { z } from 'zod';
import { createRoute, createRouter, json, notFound, requires } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { turnSchema } from '../../model/turn.ts';
import { encodeSpans } from '../../pipeline/otlp/encode-json.ts';
import { readTurn } from '../../store/read-traces.ts';

const params = z.object({ traceId: z.string().max(256) });

export function turnRoutes({ traces }: ServingHost) {
  return createRouter()
    .openapi(
      createRoute({
        method: 'get',
        path: '/turns/{traceId}',
        summary: 'One turn, with its payloads whole',
        middleware: requires('view'),
        request: { params, query: z.object({ messages: z.stringbool().optional() }) },
        responses: { 200: json(turnSchema) },
      }),
      async (c) => {
        const turn = await readTurn(traces, c.req.valid('param').traceId, c.req.valid('query'));
        return c.json(turn ?? notFound('No turn has this trace id.'));
      },
    )
    .openapi(
      createRoute({
        method: 'get',
        path: '/turns/{traceId}/spans',
        summary: 'The stored, redacted spans of a trace, as an OTLP/JSON export request',
        middleware: requires('view'),
        request: { params },
        responses: { 200: json(z.object({ resourceSpans: z.array(z.unknown()) })) },
      }),
      async (c) => {
        const [trace] = await traces.read({}, [c.req.valid('param').traceId.toLowerCase()]);
        return c.json(encodeSpans(trace?.record.spans ?? notFound('No trace has this id.')));
      },
    );
}
