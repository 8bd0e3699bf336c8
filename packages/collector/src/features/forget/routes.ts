import { actorOf } from '../../host/audit.ts';
import { createRoute, createRouter, json, jsonBody, requires } from '../../host/router.ts';
import type { Services } from '../../host/serving-host.ts';
import { erasureReportSchema, erasureRequestSchema } from './api.ts';

export function forgetRoutes({ workers }: Services) {
  return createRouter().openapi(
    createRoute({
      method: 'post',
      path: '/erasures',
      summary: 'Show what belongs to a user, a session or a value, and with `confirm`, erase it',
      middleware: requires('admin'),
      request: { body: jsonBody(erasureRequestSchema) },
      responses: { 200: json(erasureReportSchema) },
    }),
    async (c) => c.json(await workers.run('erase', { ...c.req.valid('json'), actor: actorOf(c.var.caller) })),
  );
}
