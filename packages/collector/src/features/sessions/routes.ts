import type { ServingHost } from '../../host/serving-host.ts';
import { liveRoutes } from './live-routes.ts';
import { sessionRoutes } from './session-routes.ts';
import { turnRoutes } from './turn-routes.ts';

export const replayRoutes = (host: ServingHost) =>
  sessionRoutes(host).route('/', turnRoutes(host)).route('/', liveRoutes(host));
