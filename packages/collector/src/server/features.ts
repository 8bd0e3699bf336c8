import type { Hono } from 'hono';
import type { BlankEnv, ExtractSchema } from 'hono/types';
import type { z } from 'zod';
import { access } from '../features/access/feature.ts';
import { alerts } from '../features/alerts/feature.ts';
import { approvals } from '../features/approvals/feature.ts';
import { backtest } from '../features/backtest/feature.ts';
import { bookmarks } from '../features/bookmarks/feature.ts';
import { dashboard } from '../features/dashboard/feature.ts';
import { forget } from '../features/forget/feature.ts';
import { incidents } from '../features/incidents/feature.ts';
import { info } from '../features/info/feature.ts';
import { limits } from '../features/limits/feature.ts';
import { origins } from '../features/origins/feature.ts';
import { policies } from '../features/policies/feature.ts';
import { reword } from '../features/reword/feature.ts';
import { sessions } from '../features/sessions/feature.ts';
import { sources } from '../features/sources/feature.ts';
import { stats } from '../features/stats/feature.ts';
import { transfer } from '../features/transfer/feature.ts';

export const FEATURES = [
  info,
  sessions,
  origins,
  stats,
  forget,
  reword,
  access,
  transfer,
  incidents,
  approvals,
  limits,
  bookmarks,
  backtest,
  policies,
  dashboard,
  alerts,
  sources,
] as const;

type Having<Part extends string> = Extract<(typeof FEATURES)[number], Record<Part, unknown>>;

export type AllSections = { [Each in Having<'config'> as Each['name']]: z.output<Each['config']> };

/** Everything under /api/v1, for Hono's client: `hc<Api>('/api/v1')`. */
export type Api = Hono<BlankEnv, ExtractSchema<Awaited<ReturnType<Having<'routes'>['routes']>>>>;
