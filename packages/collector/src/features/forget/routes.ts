import { actorOf } from '../../host/audit.ts';
import { createRouter, json, jsonBody, route } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { erasureReportSchema, erasureRequestSchema } from './api.ts';
import { JOBS } from './jobs.ts';

export function forgetRoutes({ runJob }: ServingHost) {
  return createRouter().openapi(
    route('post', '/erasures', 'admin', {
      summary: 'Show what belongs to a user, a session or a value, and with `confirm`, erase it',
      request: { body: jsonBody(erasureRequestSchema) },
      responses: { 200: json(erasureReportSchema) },
    }),
    async (c) => c.json(await runJob(JOBS.erase, { ...c.req.valid('json'), actor: actorOf(c.var.caller) })),
  );
}
