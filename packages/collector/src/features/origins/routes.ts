import { z } from 'zod';
import { limitTo } from '../../host/limit-to.ts';
import { createRouter, json, notFound, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { turnOriginsSchema, usesSchema } from '../../model/origins.ts';
import { say } from '../../model/wording.ts';
import { readSessionOrigins, readTurnOrigins, readUses } from '../../store/read-origins.ts';
import { findSessionId } from '../../store/read-traces.ts';

const id = z.string().max(256);

export function originRoutes(host: ServingHost) {
  return createRouter()
    .openapi(
      teamRoute('get', '/turns/{traceId}/origins', 'view', {
        summary: "Where each value in the arguments of a turn's calls came from",
        request: { params: z.object({ traceId: id }) },
        responses: { 200: json(turnOriginsSchema) },
      }),
      async (c) =>
        c.json(
          (await readTurnOrigins(limitTo(host, c.var.reach).traces, c.req.valid('param').traceId)) ??
            notFound(say('No turn has this trace id.', '没有这个追踪 ID 的轮次。')),
        ),
    )
    .openapi(
      teamRoute('get', '/sessions/{id}/origins', 'view', {
        summary: "The origins of all a session's calls, by trace id",
        request: { params: z.object({ id: z.string().max(4000) }) },
        responses: { 200: json(z.object({ origins: z.record(z.string(), turnOriginsSchema) })) },
      }),
      async (c) => {
        const { traces, redactor } = limitTo(host, c.var.reach);
        const sessionId =
          (await findSessionId(traces, redactor, c.req.valid('param').id)) ??
          notFound(say('No session has this id.', '没有这个 id 对应的会话。'));
        return c.json({ origins: Object.fromEntries(await readSessionOrigins(traces, sessionId)) });
      },
    )
    .openapi(
      teamRoute('get', '/turns/{traceId}/steps/{stepId}/uses', 'view', {
        summary: 'The arguments of later calls that one step was the origin of',
        request: { params: z.object({ traceId: id, stepId: id }) },
        responses: { 200: json(usesSchema) },
      }),
      async (c) => {
        const { traceId, stepId } = c.req.valid('param');
        return c.json(
          (await readUses(limitTo(host, c.var.reach).traces, traceId, stepId)) ??
            notFound(
              say('No turn with this trace id has a step with this id.', '这个追踪 ID 的轮次中没有这个 ID 的步骤。'),
            ),
        );
      },
    );
}
