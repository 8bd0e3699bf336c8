import { z } from 'zod';
import { createRouter, json, jsonBody, notFound, route } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { storedId } from '../../model/stored-id.ts';
import { UserError } from '../../model/user-error.ts';
import { readTurn } from '../../store/read-traces.ts';
import { incidentSchema, pinChangeSchema } from './api.ts';
import { requireIncident, storedTextIn } from './route-parts.ts';
import { withIncidents } from './tables.ts';
import { settleIncident } from './write-incidents.ts';

const MAX_PINS = 100;

const path = '/incidents/{id}/pins/{traceId}/{stepId}';
const params = z.object({
  id: z.string(),
  traceId: z
    .string()
    .regex(/^[0-9a-fA-F]{32}$/, 'must be 32 hex digits')
    .toLowerCase(),
  stepId: z.string().regex(/^[!-~]{1,256}$/, 'must be the id of a step'),
});

export function pinRoutes(host: ServingHost) {
  const { db } = host;
  return createRouter()
    .openapi(
      route('put', path, 'view', {
        summary: 'Pin a step, or change its note',
        request: { params, body: jsonBody(pinChangeSchema) },
        responses: { 200: json(incidentSchema) },
      }),
      async (c) => {
        const { id, traceId, stepId } = c.req.valid('param');
        const storedText = await storedTextIn(host, id);
        const note = storedText(c.req.valid('json').note);
        const turn = await readTurn(host.traces, traceId);
        const index = turn?.steps.findIndex((step) => step.id === stepId) ?? -1;
        return db.write(async (trx) => {
          const { sessionId, pins } = await requireIncident(trx, id);
          const tables = withIncidents(trx);
          const key = { incident_id: id, trace_id: traceId, step_id: stepId };
          if (!pins.some((pin) => pin.traceId === traceId && pin.stepId === stepId)) {
            if (!turn || index === -1 || storedId(turn.sessionId) !== sessionId)
              notFound("The incident's session has no such step.");
            if (pins.length >= MAX_PINS) throw new UserError(`An incident may have ${MAX_PINS} pins. Unpin one first.`);
            const place = { started_ms: Date.parse(turn.startedAt), step_index: index };
            await tables
              .insertInto('incident_pins')
              .values({ ...key, ...place, note: note ?? '' })
              .execute();
          } else if (note !== undefined) {
            await tables
              .updateTable('incident_pins')
              .set({ note })
              .where((eb) => eb.and(key))
              .execute();
          }
          return c.json(await settleIncident(trx, id));
        });
      },
    )
    .openapi(
      route('delete', path, 'view', {
        summary: 'Unpin a step, and drop its note',
        request: { params },
        responses: { 200: json(incidentSchema) },
      }),
      (c) =>
        db.write(async (trx) => {
          const { id, traceId, stepId } = c.req.valid('param');
          await requireIncident(trx, id);
          await withIncidents(trx)
            .deleteFrom('incident_pins')
            .where((eb) => eb.and({ incident_id: id, trace_id: traceId, step_id: stepId }))
            .execute();
          return c.json(await settleIncident(trx, id));
        }),
    );
}
