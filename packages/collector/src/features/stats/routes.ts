import { createRouter, json, route } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { storedFilter } from '../../pipeline/redact/stored-filter.ts';
import { statsQuerySchema, statsSchema } from './api.ts';
import { readStats } from './read-stats.ts';

export function statsRoutes({ traces, redactor }: ServingHost) {
  return createRouter().openapi(
    route('get', '/stats', 'dashboard', {
      summary: 'Totals for a period, or for all time, and by local hour or day',
      request: { query: statsQuerySchema },
      responses: { 200: json(statsSchema) },
    }),
    async (c) => c.json(await readStats(traces, storedFilter(c.req.valid('query'), redactor))),
  );
}
