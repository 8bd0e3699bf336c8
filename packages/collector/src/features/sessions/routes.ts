import type { ServingHost } from '../../host/serving-host.ts';
import type { WithDashboard } from '../dashboard/config.ts';
import { liveRoutes } from './live-routes.ts';
import { sessionRoutes } from './session-routes.ts';
import { turnRoutes } from './turn-routes.ts';

export const replayRoutes = (host: ServingHost<WithDashboard>) =>
  sessionRoutes(host).route('/', turnRoutes(host)).route('/', liveRoutes(host));
