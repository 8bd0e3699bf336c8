import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { DateTime } from 'luxon';
import { z } from 'zod';
import { actorOf, recordAudit } from '../../host/audit.ts';
import { type ApiEnv, createRouter, json, type Router, requires } from '../../host/router.ts';
import type { Services } from '../../host/services.ts';
import { turnFilterSchema } from '../../model/filter.ts';
import { storedFilter } from '../../pipeline/redact/stored-filter.ts';
import { TurnScanner } from '../../store/sql/aggregate/turn-scanner.ts';
import { facetsSchema, sessionCountSchema } from '../sessions/api.ts';
import { type Dashboard, type DashboardQuery, dashboardQuerySchema, dashboardSchema } from './api.ts';
import { countSessions } from './count-sessions.ts';
import { feedbackRoutes } from './feedback/routes.ts';
import { keepWarm } from './keep-warm.ts';
import { readDashboard } from './read-dashboard.ts';
import { readFacets } from './read-facets.ts';
import { dashboardCsv } from './report/dashboard-csv.ts';

const csvQuerySchema = dashboardQuerySchema.extend({
  limit: dashboardQuerySchema.shape.limit.unwrap().default(1000),
  lang: z.enum(['en', 'zh']).default('en'),
});

function csvName({ current, tz }: Dashboard): string {
  const day = (ms: number): string | null => DateTime.fromMillis(ms, { zone: tz }).toISODate();
  return `navlog-dashboard-${day(Date.parse(current.from))}-to-${day(Date.parse(current.to) - 1)}.csv`;
}

export function dashboardRoutes(services: Services): Router {
  const { db, redactor } = services;
  const scanner = new TurnScanner(db);
  keepWarm(services, scanner);

  function dashboardFor(c: Context<ApiEnv>, query: DashboardQuery): Promise<Dashboard> {
    const withUsers = c.var.caller?.permissions.includes('view') ?? false;
    if (query.user !== undefined && !withUsers)
      throw new HTTPException(403, { message: `The ${c.var.caller?.role} role may not filter by user.` });
    return readDashboard(services, scanner, query, { withUsers, signal: c.req.raw.signal });
  }

  const router = createRouter()
    .openapi(
      {
        method: 'get',
        path: '/dashboard',
        summary: 'What was intercepted in a period, and how that has changed',
        middleware: requires('dashboard'),
        request: { query: dashboardQuerySchema },
        responses: { 200: json(dashboardSchema) },
      },
      async (c) => c.json(await dashboardFor(c, c.req.valid('query'))),
    )
    .openapi(
      {
        method: 'get',
        path: '/dashboard.csv',
        summary: 'The dashboard for a spreadsheet',
        middleware: requires('dashboard'),
        request: { query: csvQuerySchema },
        responses: { 200: { description: 'UTF-8 with a BOM', content: { 'text/csv': { schema: z.string() } } } },
      },
      async (c) => {
        const query = c.req.valid('query');
        const dashboard = await dashboardFor(c, query);
        const { from, to } = dashboard.current;
        await db.write((trx) =>
          recordAudit(trx, { actor: actorOf(c.var.caller), action: 'export.csv', details: { from, to } }),
        );
        return c.body(dashboardCsv(dashboard, storedFilter(turnFilterSchema.parse(query), redactor), query.lang), 200, {
          'content-type': 'text/csv; charset=utf-8',
          'content-disposition': `attachment; filename="${csvName(dashboard)}"`,
        });
      },
    )
    .openapi(
      {
        method: 'get',
        path: '/session-count',
        summary: 'How many sessions meet a filter',
        middleware: requires('view'),
        request: { query: turnFilterSchema },
        responses: { 200: json(sessionCountSchema) },
      },
      async (c) =>
        c.json(await countSessions(db, scanner, storedFilter(c.req.valid('query'), redactor), c.req.raw.signal)),
    )
    .openapi(
      {
        method: 'get',
        path: '/facets',
        summary: 'The agents, tools, rules and other labels seen lately',
        middleware: requires(['dashboard', 'view']),
        responses: { 200: json(facetsSchema) },
      },
      async (c) => c.json(await readFacets(db, scanner, c.req.raw.signal)),
    );
  router.route('/', feedbackRoutes(services));
  return router;
}
