import { z } from 'zod';
import { actorOf, recordAudit } from '../../host/audit.ts';
import { createRouter, json, jsonBody, route } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { cursorSchema } from '../../model/cursor.ts';
import { storedId } from '../../model/stored-id.ts';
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
import { requireIncident, requireSessionId, STALE, storedTextIn } from './route-parts.ts';
import { withIncidents } from './tables.ts';
import { deleteIncidents, firstTitle, insertIncident, settleIncident } from './write-incidents.ts';

const params = z.object({ id: z.string() });

const listQuery = z.object({
  q: z.string().trim().optional(),
  cause: z.enum([...CAUSES, 'unclassified']).optional(),
  session: z.string().optional(),
  limit: z.coerce.number<string | number>().int().min(1).max(200).default(50),
  cursor: cursorSchema.optional(),
});

export function caseRoutes(host: ServingHost) {
  const { db, traces, redactor } = host;
  return createRouter()
    .openapi(
      route('get', '/incidents', 'view', {
        summary: 'Search and list incidents, newest first',
        request: { query: listQuery },
        responses: { 200: json(incidentListSchema) },
      }),
      async (c) => {
        const { q, session, ...rest } = c.req.valid('query');
        const sessionId = session && ((await findSessionId(traces, redactor, session)) ?? storedId(session));
        return c.json(
          await listIncidents(host, { ...rest, sessionId, text: q ? searchQuery(q, redactor) : undefined }),
        );
      },
    )
    .openapi(
      route('post', '/incidents', 'view', {
        summary: 'Open an incident on a session, or get the one that it has',
        request: { body: jsonBody(z.strictObject({ sessionId: z.string() })) },
        responses: { 200: json(incidentSchema, 'It had one'), 201: json(incidentSchema, 'Opened') },
      }),
      async (c) => {
        const sessionId = await requireSessionId(host, c.req.valid('json').sessionId);
        const title = await firstTitle(traces, sessionId);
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
      route('get', '/incidents/{id}', 'view', {
        summary: 'One incident',
        request: { params },
        responses: { 200: json(incidentSchema) },
      }),
      async (c) => c.json(await requireIncident(db.read, c.req.valid('param').id)),
    )
    .openapi(
      route('get', '/incidents/{id}/evidence', 'view', {
        summary: "An incident's pinned steps, its session's findings, and the cause that they suggest",
        request: { params },
        responses: { 200: json(evidenceSchema) },
      }),
      async (c) => c.json(await gatherEvidence(traces, await requireIncident(db.read, c.req.valid('param').id))),
    )
    .openapi(
      route('patch', '/incidents/{id}', 'view', {
        summary: "Change an incident's title, cause, summary or remedy",
        request: { params, body: jsonBody(incidentChangeSchema) },
        responses: { 200: json(incidentSchema), 409: STALE },
      }),
      async (c) => {
        const storedText = await storedTextIn(host, c.req.valid('param').id);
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
      route('delete', '/incidents/{id}', 'discard', {
        summary: 'Delete an incident, and leave its session to retention',
        request: { params },
        responses: { 204: { description: 'Deleted' } },
      }),
      (c) =>
        db.write(async (trx) => {
          const { id } = await requireIncident(trx, c.req.valid('param').id);
          await deleteIncidents(trx, [id]);
          const details = { incident: id };
          await recordAudit(trx, { actor: actorOf(c.var.caller), action: 'incident.deleted', details });
          return c.body(null, 204);
        }),
    );
}
