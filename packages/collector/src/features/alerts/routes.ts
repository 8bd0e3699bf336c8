import { z } from 'zod';
import { limitTo } from '../../host/limit-to.ts';
import { createRouter, json, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { alertPageSchema, alertStatusSchema } from './api.ts';
import type { WithAlerts } from './config.ts';
import { readAlertStatus, readAlerts } from './read-alerts.ts';

const pageQuery = z.object({
  limit: z.coerce.number<string | number>().int().min(1).max(1000).default(50),
  cursor: z.coerce.number<string | number>().int().min(1).optional(),
});

export function alertRoutes(host: ServingHost<WithAlerts>) {
  return createRouter()
    .openapi(
      teamRoute('get', '/alerts', 'dashboard', {
        summary: 'The alerts that have fired, newest first, with their messages',
        request: { query: pageQuery },
        responses: { 200: json(alertPageSchema) },
      }),
      async (c) => c.json(await readAlerts(limitTo(host, c.var.reach), c.req.valid('query'))),
    )
    .openapi(
      teamRoute('get', '/alerts/status', 'dashboard', {
        summary: 'Alert rules with their latest readings, digests, channels, and what is firing',
        responses: { 200: json(alertStatusSchema) },
      }),
      async (c) => c.json(await readAlertStatus(limitTo(host, c.var.reach))),
    );
}
