import { createRouter, json, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { sourceListSchema } from './api.ts';
import { listSources } from './list-sources.ts';

export function sourceRoutes(host: ServingHost) {
  return createRouter().openapi(
    teamRoute('get', '/sources', 'dashboard', {
      summary: 'Each service and instrumentation that sends: how much, what is understood, and what is missing',
      responses: { 200: json(sourceListSchema) },
    }),
    async (c) => c.json(await listSources(host, c.var.reach)),
  );
}
