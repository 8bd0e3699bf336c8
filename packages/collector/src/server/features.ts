import type { Hono } from 'hono';
import type { BlankEnv, ExtractSchema } from 'hono/types';
import { accessRoutes } from '../features/access/routes.ts';
import { alertRoutes } from '../features/alerts/routes.ts';
import { approvalRoutes } from '../features/approvals/routes.ts';
import { backtestRoutes } from '../features/backtest/routes.ts';
import { dashboardRoutes } from '../features/dashboard/routes.ts';
import { forgetRoutes } from '../features/forget/routes.ts';
import { incidentRoutes } from '../features/incidents/routes.ts';
import { infoRoutes } from '../features/info/routes.ts';
import { liveRoutes } from '../features/sessions/live-routes.ts';
import { sessionRoutes } from '../features/sessions/session-routes.ts';
import { turnRoutes } from '../features/sessions/turn-routes.ts';
import { statsRoutes } from '../features/stats/routes.ts';
import { transferRoutes } from '../features/transfer/routes.ts';

/** Everything under /api/v1. */
export const API_ROUTES = [
  infoRoutes,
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
] as const;

/** For Hono's client, as in `hc<Api>('/api/v1')`. */
export type Api = Hono<BlankEnv, ExtractSchema<ReturnType<(typeof API_ROUTES)[number]>>>;
