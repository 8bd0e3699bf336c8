import type { ServingHost } from '../../host/serving-host.ts';
import { caseRoutes } from './case-routes.ts';
import { exportRoutes } from './export-routes.ts';
import { pinRoutes } from './pin-routes.ts';

export function incidentRoutes(host: ServingHost) {
  return caseRoutes(host).route('/', pinRoutes(host)).route('/', exportRoutes(host));
}
