import { accessRoutes } from '../features/access/routes.ts';
import { alertRoutes } from '../features/alerts/routes.ts';
import { approvalRoutes } from '../features/approvals/routes.ts';
import { backtestRoutes } from '../features/backtest/routes.ts';
import { dashboardRoutes } from '../features/dashboard/routes.ts';
import { forgetRoutes } from '../features/forget/routes.ts';
import { incidentRoutes } from '../features/incidents/routes.ts';
import { liveRoutes } from '../features/sessions/live-routes.ts';
import { sessionRoutes } from '../features/sessions/session-routes.ts';
import { turnRoutes } from '../features/sessions/turn-routes.ts';
import { statsRoutes } from '../features/stats/routes.ts';
import { transferRoutes } from '../features/transfer/routes.ts';
import type { Router } from '../host/router.ts';
import type { Services } from '../host/services.ts';

/** Everything under /api/v1. */
export const API_ROUTES: ((services: Services) => Router)[] = [
  sessionRoutes,
  turnRoutes,
  statsRoutes,
  liveRoutes,
  forgetRoutes,
  accessRoutes,
  dashboardRoutes,
  incidentRoutes,
  transferRoutes,
  approvalRoutes,
  backtestRoutes,
  alertRoutes,
];
