import { type Reservation, releaseSchema, reservationResultSchema, reservationSchema } from '@navlog/sdk/protocol';
import { z } from 'zod';
import { inTurns } from '../../host/in-turns.ts';
import { limitTo } from '../../host/limit-to.ts';
import { createRouter, json, jsonBody, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { reserve } from './reserve.ts';
import { reservationWithin } from './within-reach.ts';

/** Other writers wait while a batch is answered. */
const MAX_BATCH_CALLS = 200;

interface Asked {
  request: Reservation;
  signal?: AbortSignal;
}

/** A guard that has hung up takes nothing, since it may not live to give it back. */
const stillWanted = ({ request, signal }: Asked): Reservation =>
  signal?.aborted ? { ...request, calls: [] } : request;

export function limitRoutes(host: ServingHost) {
  const submit = inTurns((batch: Asked[]) => host.db.write((trx) => reserve(host, trx, batch.map(stillWanted))), {
    weightOf: ({ request }) => request.calls.length || 1,
    maxWeight: MAX_BATCH_CALLS,
  });
  return createRouter()
    .openapi(
      teamRoute('post', '/agent/reservations', 'ingest', {
        summary: "Reserve some calls' shares of the policy's limits, all or none",
        request: { body: jsonBody(reservationSchema) },
        responses: { 200: json(reservationResultSchema) },
      }),
      async (c) => {
        const request = reservationWithin(limitTo(host, c.var.reach), c.req.valid('json'));
        return c.json(await submit({ request, signal: c.req.raw.signal }));
      },
    )
    .openapi(
      teamRoute('post', '/agent/releases', 'ingest', {
        summary: 'Give back the shares of calls that did not run',
        request: { body: jsonBody(releaseSchema) },
        responses: { 200: json(z.object({})) },
      }),
      async (c) => {
        const request = { calls: [], dryRun: false, release: c.req.valid('json').ids };
        await submit({ request: reservationWithin(limitTo(host, c.var.reach), request) });
        return c.json({});
      },
    );
}
