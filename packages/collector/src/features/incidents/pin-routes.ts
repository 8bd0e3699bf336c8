import { z } from 'zod';
import { limitTo } from '../../host/limit-to.ts';
import { createRouter, json, jsonBody, notFound, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { storedId } from '../../model/stored-id.ts';
import { UserError } from '../../model/user-error.ts';
import { say } from '../../model/wording.ts';
import { readTurn } from '../../store/read-traces.ts';
import { FIRST_REVISION, incidentSchema, pinChangeSchema } from './api.ts';
import { newRevision, revise } from './revise.ts';
import { requireIncident, requireIncidentWithin, STALE, storedTextIn } from './route-parts.ts';
import { withIncidents } from './tables.ts';
import { settleIncident } from './write-incidents.ts';

const MAX_PINS = 100;
const TOO_MANY = say(
  `An incident may have ${MAX_PINS} pins. Unpin one first.`,
  `一个事故最多可钉住 ${MAX_PINS} 步，请先取消钉住其中一步。`,
);
const NO_STEP = say("The incident's session has no such step.", '该事故的会话中没有这一步。');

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
      teamRoute('put', path, 'view', {
        summary: 'Pin a step, or change its note',
        request: { params, body: jsonBody(pinChangeSchema) },
        responses: { 200: json(incidentSchema), 409: STALE },
      }),
      async (c) => {
        const { id, traceId, stepId } = c.req.valid('param');
        const storedText = await storedTextIn(host, await requireIncidentWithin(host, c.var.reach, id));
        const { note: given, basedOn } = c.req.valid('json');
        const note = storedText(given);
        const turn = await readTurn(limitTo(host, c.var.reach).traces, traceId);
        const index = turn?.steps.findIndex((step) => step.id === stepId) ?? -1;
        return db.write(async (trx) => {
          const { sessionId, pins } = await requireIncident(trx, id);
          const tables = withIncidents(trx);
          const key = { incident_id: id, trace_id: traceId, step_id: stepId };
          const pin = pins.find((other) => other.traceId === traceId && other.stepId === stepId);
          if (pin) {
            const { text, revision } = revise({ text: pin.note, revision: pin.revision }, note, basedOn);
            await tables
              .updateTable('incident_pins')
              .set({ note: text, revision })
              .where((eb) => eb.and(key))
              .execute();
          } else {
            if (!turn || index === -1 || storedId(turn.sessionId) !== sessionId) notFound(NO_STEP);
            if (pins.length >= MAX_PINS) throw new UserError(TOO_MANY);
            const place = { started_ms: Date.parse(turn.startedAt), step_index: index };
            await tables
              .insertInto('incident_pins')
              .values({ ...key, ...place, note: note ?? '', revision: note ? newRevision() : FIRST_REVISION })
              .execute();
          }
          return c.json(await settleIncident(trx, id));
        });
      },
    )
    .openapi(
      teamRoute('delete', path, 'view', {
        summary: 'Unpin a step, and drop its note',
        request: { params, query: z.object({ basedOn: z.string().optional() }) },
        responses: { 200: json(incidentSchema), 409: STALE },
      }),
      async (c) => {
        await requireIncidentWithin(host, c.var.reach, c.req.valid('param').id);
        return db.write(async (trx) => {
          const { id, traceId, stepId } = c.req.valid('param');
          const { pins } = await requireIncident(trx, id);
          const pin = pins.find((other) => other.traceId === traceId && other.stepId === stepId);
          // Unpinning empties the note, which may be newer than the caller knows.
          if (pin) revise({ text: pin.note, revision: pin.revision }, '', c.req.valid('query').basedOn);
          await withIncidents(trx)
            .deleteFrom('incident_pins')
            .where((eb) => eb.and({ incident_id: id, trace_id: traceId, step_id: stepId }))
            .execute();
          return c.json(await settleIncident(trx, id));
        });
      },
    );
}
