import { z } from 'zod';
import { actorOf, recordAudit } from '../../host/audit.ts';
import { limitTo } from '../../host/limit-to.ts';
import { createRouter, json, jsonBody, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { cursorSchema } from '../../model/cursor.ts';
import { storedId } from '../../model/stored-id.ts';
import { UserError } from '../../model/user-error.ts';
import { say } from '../../model/wording.ts';
import { searchQuery } from '../../pipeline/search/search-query.ts';
import { findSessionId } from '../../store/read-traces.ts';
import {
  CAUSES,
  evidenceSchema,
  incidentChangeSchema,
  incidentListSchema,
  incidentSchema,
  TEXT_FIELDS,
} from './api.ts';
import { gatherEvidence } from './gather-evidence.ts';
import { listIncidents } from './list-incidents.ts';
import { readIncident } from './read-incidents.ts';
import { revise } from './revise.ts';
import { requireIncident, requireIncidentWithin, requireSessionId, STALE, storedTextIn } from './route-parts.ts';
import { withIncidents } from './tables.ts';
import { whollyWithin } from './within-reach.ts';
import { deleteIncidents, firstTitle, insertIncident, settleIncident } from './write-incidents.ts';

const SHARED = say(
  'This session also has turns that you may not read, and an incident covers them all. Ask someone who may read the whole session.',
  '这个会话中还有你无权查看的轮次，而事故记录涵盖整个会话。请联系有权查看整个会话的人。',
);

const params = z.object({ id: z.string() });

const listQuery = z.object({
  q: z.string().trim().optional(),
  cause: z.enum([...CAUSES, 'unclassified']).optional(),
  session: z.string().optional(),
  limit: z.coerce.number<string | number>().int().min(1).max(200).default(50),
  cursor: cursorSchema.optional(),
});

export function caseRoutes(host: ServingHost) {
  const { db, redactor } = host;
  return createRouter()
    .openapi(
      teamRoute('get', '/incidents', 'view', {
        summary: 'Search and list incidents, newest first',
        request: { query: listQuery },
        responses: { 200: json(incidentListSchema) },
      }),
      async (c) => {
        const { traces } = limitTo(host, c.var.reach);
        const { q, session, ...rest } = c.req.valid('query');
        const sessionId = session && ((await findSessionId(traces, redactor, session)) ?? storedId(session));
        return c.json(
          await listIncidents(host, c.var.reach, {
            ...rest,
            sessionId,
            text: q ? searchQuery(q, redactor) : undefined,
          }),
        );
      },
    )
    .openapi(
      teamRoute('post', '/incidents', 'view', {
        summary: 'Open an incident on a session, or get the one that it has',
        request: { body: jsonBody(z.strictObject({ sessionId: z.string() })) },
        responses: { 200: json(incidentSchema, 'It had one'), 201: json(incidentSchema, 'Opened') },
      }),
      async (c) => {
        const limited = limitTo(host, c.var.reach);
        const sessionId = await requireSessionId(limited, c.req.valid('json').sessionId);
        if ((await whollyWithin(host, c.var.reach, [{ sessionId }])).length === 0)
          throw new UserError(SHARED, { status: 403 });
        const title = await firstTitle(limited.traces, sessionId);
        return db.write(async (trx) => {
          const existing = await readIncident(trx, 'session_id', sessionId);
          if (existing) return c.json(existing, 200);
          const incident = await insertIncident(trx, sessionId, title, c.var.caller?.name ?? null);
          const details = { incident: incident.id };
          await recordAudit(trx, { actor: actorOf(c.var.caller), action: 'incident.opened', details });
          return c.json(incident, 201);
        });
      },
    )
    .openapi(
      teamRoute('get', '/incidents/{id}', 'view', {
        summary: 'One incident',
        request: { params },
        responses: { 200: json(incidentSchema) },
      }),
      async (c) => c.json(await requireIncidentWithin(host, c.var.reach, c.req.valid('param').id)),
    )
    .openapi(
      teamRoute('get', '/incidents/{id}/evidence', 'view', {
        summary: "An incident's pinned steps, its session's findings, and the cause that they suggest",
        request: { params },
        responses: { 200: json(evidenceSchema) },
      }),
      async (c) => {
        const incident = await requireIncidentWithin(host, c.var.reach, c.req.valid('param').id);
        return c.json(await gatherEvidence(limitTo(host, c.var.reach).traces, incident));
      },
    )
    .openapi(
      teamRoute('patch', '/incidents/{id}', 'view', {
        summary: "Change an incident's title, cause, summary or remedy",
        request: { params, body: jsonBody(incidentChangeSchema) },
        responses: { 200: json(incidentSchema), 409: STALE },
      }),
      async (c) => {
        const incident = await requireIncidentWithin(host, c.var.reach, c.req.valid('param').id);
        const storedText = await storedTextIn(host, incident);
        const { cause, basedOn, ...given } = c.req.valid('json');
        const texts = TEXT_FIELDS.map((field) => [field, storedText(given[field])] as const);
        return db.write(async (trx) => {
          const { id, revisions, ...stored } = await requireIncident(trx, c.req.valid('param').id);
          let update = withIncidents(trx).updateTable('incidents').set({ cause }).where('id', '=', id);
          for (const [field, written] of texts) {
            const { text, revision } = revise(
              { text: stored[field], revision: revisions[field] },
              written,
              basedOn?.[field],
            );
            update = update.set(field, text).set(`${field}_revision`, revision);
          }
          await update.execute();
          return c.json(await settleIncident(trx, id));
        });
      },
    )
    .openapi(
      teamRoute('delete', '/incidents/{id}', 'discard', {
        summary: 'Delete an incident, and leave its session to retention',
        request: { params },
        responses: { 204: { description: 'Deleted' } },
      }),
      async (c) => {
        await requireIncidentWithin(host, c.var.reach, c.req.valid('param').id);
        return db.write(async (trx) => {
          const { id } = await requireIncident(trx, c.req.valid('param').id);
          await deleteIncidents(trx, [id]);
          const details = { incident: id };
          await recordAudit(trx, { actor: actorOf(c.var.caller), action: 'incident.deleted', details });
          return c.body(null, 204);
        });
      },
    );
}
