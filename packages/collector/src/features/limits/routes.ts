import { releaseSchema, reservationResultSchema, reservationSchema } from '@navlog/sdk/protocol';
import { z } from 'zod';
import { createRouter, json, jsonBody, route } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { release, reserve } from './reserve.ts';
import { writeTogether } from './write-together.ts';

export function limitRoutes(host: ServingHost) {
  const write = writeTogether(host.db);
  return createRouter()
    .openapi(
      route('post', '/agent/reservations', 'ingest', {
        summary: "Reserve some calls' shares of the policy's limits, all or none",
        request: { body: jsonBody(reservationSchema) },
        responses: { 200: json(reservationResultSchema) },
      }),
      async (c) => {
        const request = c.req.valid('json');
        const { signal } = c.req.raw;
        // A guard that has hung up takes nothing, since it may not live to give it back.
        return c.json(
          await write((trx) => reserve(host, trx, { ...request, dryRun: request.dryRun || signal.aborted })),
        );
      },
    )
    .openapi(
      route('post', '/agent/releases', 'ingest', {
        summary: 'Give back the shares of calls that did not run',
        request: { body: jsonBody(releaseSchema) },
        responses: { 200: json(z.object({})) },
      }),
      async (c) => {
        await write((trx) => release(trx, c.req.valid('json').ids));
        return c.json({});
      },
    );
}
