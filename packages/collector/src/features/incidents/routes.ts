import { createRouter, type Router } from '../../host/router.ts';
import type { Services } from '../../host/services.ts';
import { caseRoutes } from './case-routes.ts';
import { exportRoutes } from './export-routes.ts';
import { pinRoutes } from './pin-routes.ts';

export function incidentRoutes(services: Services): Router {
  const router = createRouter();
  for (const routes of [caseRoutes, pinRoutes, exportRoutes]) router.route('/', routes(services));
  return router;
}
