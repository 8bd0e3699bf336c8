import { z } from 'zod';
import { actorOf } from '../../../host/audit.ts';
import { type Caller, reachOf } from '../../../host/caller.ts';
import type { Host } from '../../../host/host.ts';
import { createRouter, json, jsonBody, teamRoute } from '../../../host/router.ts';
import { isWithin, type Reach } from '../../../model/reach.ts';
import { placeOf, touches } from '../place.ts';
import { countProcesses, type FollowerGroup, runningFollowers } from '../roll.ts';
import { type PauseRow, policyTables } from '../tables.ts';
import { type Pause, pauseListSchema, pauseQuerySchema, pauseRequestSchema, pauseSchema } from './api.ts';
import { liftPause, pausesOn, startPause } from './pauses.ts';

const SHOWN_LIFTED = 20;
/** Those of other teams are among them. */
const READ_LIFTED = 1000;

const instantOf = (ms: number): string => new Date(ms).toISOString();

function audienceOf(
  { id, agent, environment }: PauseRow,
  running: FollowerGroup[],
): Pick<Pause, 'followers' | 'obeying'> {
  const covered = running
    .filter((each) => agent === '' || each.agent === agent || each.otherAgents.includes(agent))
    .filter((each) => environment === '' || each.environment === environment);
  return {
    followers: countProcesses(covered),
    obeying: countProcesses(covered.filter(({ pauses }) => pauses.includes(id))),
  };
}

async function describe({ db }: Host, caller: Caller | null, reach: Reach, rows: PauseRow[]): Promise<Pause[]> {
  const running = rows.length > 0 ? await runningFollowers(db.read, reach) : [];
  return rows.map((row) => ({
    id: row.id,
    ...placeOf(row),
    tool: row.tool || null,
    reason: row.reason,
    message: JSON.parse(row.shown),
    actor: row.actor,
    startedAt: instantOf(row.started_ms),
    lifted: row.lifted_ms === null ? null : { actor: row.lifter ?? '', at: instantOf(row.lifted_ms) },
    ...audienceOf(row, running),
    mayLift: isWithin(reachOf(caller, 'pause'), placeOf(row)),
  }));
}

const lifted = ({ db }: Host): Promise<PauseRow[]> =>
  policyTables(db.read)
    .selectFrom('pauses')
    .selectAll()
    .where('lifted_ms', 'is not', null)
    .orderBy('lifted_ms', 'desc')
    .limit(READ_LIFTED)
    .execute();

export function pauseRoutes(host: Host) {
  return createRouter()
    .openapi(
      teamRoute('get', '/pauses', 'dashboard', {
        summary: 'The pauses that are on',
        request: { query: pauseQuerySchema },
        responses: { 200: json(pauseListSchema) },
      }),
      async (c) => {
        const { caller, reach } = c.var;
        const isLifted = c.req.valid('query').lifted;
        const rows = (await (isLifted ? lifted(host) : pausesOn(host.db.read)))
          .filter((row) => touches(reach, placeOf(row)))
          .slice(0, isLifted ? SHOWN_LIFTED : undefined);
        return c.json({ pauses: await describe(host, caller, reach, rows) });
      },
    )
    .openapi(
      teamRoute('post', '/pauses', 'pause', {
        summary: 'Pause a tool or a whole agent, in every process that follows the collector',
        request: { body: jsonBody(pauseRequestSchema) },
        responses: { 200: json(pauseSchema) },
      }),
      async (c) => {
        const { caller, reach } = c.var;
        const row = await startPause(host, reach, actorOf(caller), c.req.valid('json'));
        return c.json((await describe(host, caller, reach, [row]))[0] as Pause);
      },
    )
    .openapi(
      teamRoute('delete', '/pauses/{id}', 'pause', {
        summary: 'Lift a pause',
        request: { params: z.object({ id: z.string().regex(/^[\w-]{1,64}$/) }) },
        responses: { 204: { description: 'Lifted' } },
      }),
      async (c) => {
        await liftPause(host, c.var.reach, actorOf(c.var.caller), c.req.valid('param').id);
        return c.body(null, 204);
      },
    );
}
