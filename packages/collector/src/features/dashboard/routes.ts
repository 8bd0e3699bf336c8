import type { Context } from 'hono';
import { DateTime } from 'luxon';
import { z } from 'zod';
import { actorOf, recordAudit } from '../../host/audit.ts';
import { limitTo } from '../../host/limit-to.ts';
import { type ApiEnv, json, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { DIMENSION_KEYS, DIMENSIONS, type DimensionKey } from '../../model/dimensions.ts';
import { turnFilterSchema } from '../../model/filter.ts';
import { UserError } from '../../model/user-error.ts';
import { say } from '../../model/wording.ts';
import { storedFilter } from '../../pipeline/redact/stored-filter.ts';
import { type Dashboard, type DashboardQuery, dashboardQuerySchema, dashboardSchema } from './api.ts';
import type { WithDashboard } from './config.ts';
import { feedbackRoutes } from './feedback/routes.ts';
import { readDashboard } from './read-dashboard.ts';
import { dashboardCsv } from './report/dashboard-csv.ts';

const csvQuerySchema = dashboardQuerySchema.extend({
  limit: dashboardQuerySchema.shape.limit.unwrap().default(1000),
  lang: z.enum(['en', 'zh']).default('en'),
});

function csvName({ current, tz }: Dashboard): string {
  const day = (ms: number): string | null => DateTime.fromMillis(ms, { zone: tz }).toISODate();
  return `navlog-dashboard-${day(Date.parse(current.from))}-to-${day(Date.parse(current.to) - 1)}.csv`;
}

export function dashboardRoutes(host: ServingHost<WithDashboard>) {
  const { db, redactor } = host;

  function dashboardFor(c: Context<ApiEnv>, query: DashboardQuery): Promise<Dashboard> {
    const { caller } = c.var;
    const maySee = (key: DimensionKey): boolean =>
      caller?.permissions.includes(DIMENSIONS[key].needs ?? 'dashboard') ?? false;
    const hidden = DIMENSION_KEYS.find((key) => query[key] !== undefined && !maySee(key));
    if (hidden) {
      const refusal = say(
        `The ${caller?.role} role may not filter by ${hidden}.`,
        `${caller?.role} 角色无权按${DIMENSIONS[hidden].name.zh}筛选。`,
      );
      throw new UserError(refusal, { status: 403 });
    }
    return readDashboard(limitTo(host, c.var.reach), query, { maySee, signal: c.req.raw.signal });
  }

  return feedbackRoutes(host)
    .openapi(
      teamRoute('get', '/dashboard', 'dashboard', {
        summary: 'What was intercepted in a period, and how that has changed',
        request: { query: dashboardQuerySchema },
        responses: { 200: json(dashboardSchema) },
      }),
      async (c) => c.json(await dashboardFor(c, c.req.valid('query'))),
    )
    .openapi(
      teamRoute('get', '/dashboard.csv', 'dashboard', {
        summary: 'The dashboard for a spreadsheet',
        request: { query: csvQuerySchema },
        responses: { 200: { description: 'UTF-8 with a BOM', content: { 'text/csv': { schema: z.string() } } } },
      }),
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
    );
}
