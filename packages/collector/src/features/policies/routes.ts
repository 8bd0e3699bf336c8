import type { ServingHost } from '../../host/serving-host.ts';
import type { WithPolicies } from './config.ts';
import { followerRoutes } from './followers/routes.ts';
import { pauseRoutes } from './pauses/routes.ts';
import { publishingRoutes } from './publishing/routes.ts';

export function policyRoutes(host: ServingHost<WithPolicies>) {
  return publishingRoutes(host).route('/', pauseRoutes(host)).route('/', followerRoutes(host));
}
