import { createRouter, type Router, route } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { readSetting } from '../../store/database/settings.ts';
import type { Metrics } from '../metrics.ts';

export function operationRoutes({ db, ingest }: ServingHost, metrics: Metrics): Router {
  return createRouter()
    .openapi(
      route('get', '/healthz', 'anyone', {
        summary: 'Whether the collector can store',
        responses: { 200: { description: 'It can' }, 503: { description: 'It cannot' } },
      }),
      async (c) => {
        const isReachable = await readSetting(db.read, 'schema_version').catch(() => undefined);
        return isReachable && ingest.isHealthy ? c.text('ok') : c.text('cannot store', 503);
      },
    )
    .openapi(
      route('get', '/metrics', 'dashboard', {
        summary: 'Prometheus metrics',
        responses: { 200: { description: 'The text exposition format' } },
      }),
      async (c) => c.body(await metrics.registry.metrics(), 200, { 'content-type': metrics.registry.contentType }),
    );
}
