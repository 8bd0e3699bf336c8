import { actorOf } from '../../host/audit.ts';
import { createRoute, createRouter, json, jsonBody, requires } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { erasureReportSchema, erasureRequestSchema } from './api.ts';
import { JOBS } from './jobs.ts';

export function forgetRoutes({ runJob }: ServingHost) {
  return createRouter().openapi(
    createRoute({
      method: 'post',
      path: '/erasures',
      summary: 'Show what belongs to a user, a session or a value, and with `confirm`, erase it',
      middleware: requires('admin'),
      request: { body: jsonBody(erasureRequestSchema) },
      responses: { 200: json(erasureReportSchema) },
    }),
    async (c) => c.json(await runJob(JOBS.erase, { ...c.req.valid('json'), actor: actorOf(c.var.caller) })),
  );
}
