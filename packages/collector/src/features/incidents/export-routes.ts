import { z } from 'zod';
import { actorOf, recordAudit } from '../../host/audit.ts';
import type { Caller } from '../../host/caller.ts';
import { limitTo } from '../../host/limit-to.ts';
import { createRouter, json, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import type { Reach } from '../../model/reach.ts';
import { type Incident, reportSourceSchema } from './api.ts';
import { readIncidents } from './read-incidents.ts';
import { replayFile } from './replay-file.ts';
import { requireSessionId } from './route-parts.ts';
import { sessionJson } from './session-json.ts';
import { whollyWithin } from './within-reach.ts';

const params = z.object({ id: z.string() });
const TOO_LARGE = { description: 'The session is too large for one file' };

export function exportRoutes(host: ServingHost) {
  const { db } = host;

  async function find(reach: Reach, spelling: string): Promise<{ id: string; incident: Incident | undefined }> {
    const id = await requireSessionId(limitTo(host, reach), spelling);
    const [incident] = await whollyWithin(host, reach, await readIncidents(db.read, 'session_id', [id]));
    return { id, incident };
  }

  function audit(caller: Caller | null, action: string, turns: number, incident: Incident | undefined): Promise<void> {
    const details = { turns, ...(incident && { incident: incident.id }) };
    return db.write((trx) => recordAudit(trx, { actor: actorOf(caller), action, details }));
  }

  return createRouter()
    .openapi(
      teamRoute('get', '/sessions/{id}/report', 'view', {
        summary: 'A whole session and its incident, from which the viewer writes the Markdown report',
        request: { params },
        responses: { 200: json(reportSourceSchema), 413: TOO_LARGE },
      }),
      async (c) => {
        const { traces } = limitTo(host, c.var.reach);
        const head = await find(c.var.reach, c.req.valid('param').id);
        const { json: session, turnCount } = await sessionJson(traces, { head, forReplay: false });
        await audit(c.var.caller, 'export.report', turnCount, head.incident);
        return c.body(session.stream(), 200, { 'content-type': 'application/json' });
      },
    )
    .openapi(
      teamRoute('get', '/sessions/{id}/replay.html', 'view', {
        summary: 'One HTML file that replays a session and its incident offline',
        request: { params, query: z.object({ language: z.enum(['en', 'zh']).default('en') }) },
        responses: { 200: { description: 'The file' }, 413: TOO_LARGE },
      }),
      async (c) => {
        const { traces } = limitTo(host, c.var.reach);
        const { language } = c.req.valid('query');
        const head = { ...(await find(c.var.reach, c.req.valid('param').id)), language };
        const { json: session, turnCount } = await sessionJson(traces, { head, forReplay: true });
        const file = await replayFile(session, language);
        await audit(c.var.caller, 'export.html', turnCount, head.incident);
        return c.body(file.stream(), 200, {
          'content-type': 'text/html; charset=utf-8',
          'content-disposition': 'attachment; filename="replay.html"',
        });
      },
    );
}
