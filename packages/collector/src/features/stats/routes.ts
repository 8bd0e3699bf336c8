import { limitTo } from '../../host/limit-to.ts';
import { createRouter, json, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { storedFilter } from '../../pipeline/redact/stored-filter.ts';
import { statsQuerySchema, statsSchema } from './api.ts';
import { readStats } from './read-stats.ts';

export function statsRoutes(host: ServingHost) {
  return createRouter().openapi(
    teamRoute('get', '/stats', 'dashboard', {
      summary: 'Totals for a period, or for all time, and by local hour or day',
      request: { query: statsQuerySchema },
      responses: { 200: json(statsSchema) },
    }),
    async (c) =>
      c.json(await readStats(limitTo(host, c.var.reach).traces, storedFilter(c.req.valid('query'), host.redactor))),
  );
}
