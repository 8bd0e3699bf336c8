import type { Services } from '../../host/serving-host.ts';
import { caseRoutes } from './case-routes.ts';
import { exportRoutes } from './export-routes.ts';
import { pinRoutes } from './pin-routes.ts';

export function incidentRoutes(services: Services) {
  return caseRoutes(services).route('/', pinRoutes(services)).route('/', exportRoutes(services));
}
