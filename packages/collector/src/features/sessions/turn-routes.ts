import { z } from 'zod';
import { createRouter, json, notFound, route } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { turnSchema } from '../../model/turn.ts';
import { encodeSpans } from '../../pipeline/otlp/encode-json.ts';
import { readTurn } from '../../store/read-traces.ts';

const params = z.object({ traceId: z.string().max(256) });

export function turnRoutes({ traces }: ServingHost) {
  return createRouter()
    .openapi(
      route('get', '/turns/{traceId}', 'view', {
        summary: 'One turn, with its payloads whole',
        request: { params, query: z.object({ messages: z.stringbool().optional() }) },
        responses: { 200: json(turnSchema) },
      }),
      async (c) => {
        const turn = await readTurn(traces, c.req.valid('param').traceId, c.req.valid('query'));
        return c.json(turn ?? notFound('No turn has this trace id.'));
      },
    )
    .openapi(
      route('get', '/turns/{traceId}/spans', 'view', {
        summary: 'The stored, redacted spans of a trace, as an OTLP/JSON export request',
        request: { params },
        responses: { 200: json(z.object({ resourceSpans: z.array(z.unknown()) })) },
      }),
      async (c) => {
        const [trace] = await traces.read({}, [c.req.valid('param').traceId.toLowerCase()]);
        return c.json(encodeSpans(trace?.record.spans ?? notFound('No trace has this id.')));
      },
    );
}
