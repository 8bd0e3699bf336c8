import {
  approvalRequestSchema,
  approvalStateSchema,
  consumptionResultSchema,
  consumptionSchema,
  MAX_WAIT_MS,
  requestIdSchema,
  reviewRequestSchema,
  spendReportSchema,
  spendTotalsSchema,
} from '@navlog/sdk/protocol';
import type { Context } from 'hono';
import { z } from 'zod';
import { limitTo } from '../../host/limit-to.ts';
import { type ApiEnv, createRouter, json, jsonBody, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import type { WithAlerts } from '../alerts/config.ts';
import { openRequest } from './open-request.ts';
import { requireOwnRequest } from './require-own.ts';
import { toState } from './rows.ts';
import { syncSpend } from './spend.ts';
import { awaitDecision, consumeApproval, withdrawApproval } from './use-approval.ts';

const params = z.object({ id: requestIdSchema });
const waitQuery = z.object({ waitMs: z.coerce.number<string | number>().min(0).default(0) });
const stateResponse = { 200: json(approvalStateSchema) };

/** What a guard calls. Nothing here can decide a request. */
export function agentRoutes(host: ServingHost<WithAlerts>) {
  async function ownId(c: Context<ApiEnv>, { id }: { id: string }): Promise<string> {
    await requireOwnRequest(host, c.var.reach, id);
    return id;
  }
  return createRouter()
    .openapi(
      teamRoute('put', '/agent/approvals/{id}', 'ingest', {
        summary: 'Ask for approval of a call',
        request: { params, body: jsonBody(approvalRequestSchema) },
        responses: stateResponse,
      }),
      async (c) => c.json(toState(await openRequest(host, c.req.valid('param').id, c.req.valid('json'), c.var.reach))),
    )
    .openapi(
      teamRoute('get', '/agent/approvals/{id}', 'ingest', {
        summary: 'Read a request, waiting up to waitMs for its decision',
        request: { params, query: waitQuery },
        responses: stateResponse,
      }),
      async (c) => {
        const waitMs = Math.min(c.req.valid('query').waitMs, MAX_WAIT_MS);
        return c.json(
          toState(await awaitDecision(host, await ownId(c, c.req.valid('param')), waitMs, c.req.raw.signal)),
        );
      },
    )
    .openapi(
      teamRoute('post', '/agent/approvals/{id}/consume', 'ingest', {
        summary: 'Use an approval, which can be done once',
        request: { params, body: jsonBody(consumptionSchema) },
        responses: { 200: json(consumptionResultSchema) },
      }),
      async (c) => c.json(await consumeApproval(host, await ownId(c, c.req.valid('param')), c.req.valid('json'))),
    )
    .openapi(
      teamRoute('post', '/agent/approvals/{id}/withdraw', 'ingest', {
        summary: 'End a request that the agent no longer waits for',
        request: { params },
        responses: stateResponse,
      }),
      async (c) => c.json(toState(await withdrawApproval(host, await ownId(c, c.req.valid('param'))))),
    )
    .openapi(
      teamRoute('put', '/agent/reviews/{id}', 'ingest', {
        summary: 'Send an allowed call for later review',
        request: { params, body: jsonBody(reviewRequestSchema) },
        responses: { 200: json(z.object({})) },
      }),
      async (c) => {
        await openRequest(host, c.req.valid('param').id, c.req.valid('json'), c.var.reach);
        return c.json({});
      },
    )
    .openapi(
      teamRoute('post', '/agent/spend', 'ingest', {
        summary: "Report a guard's spend by session and day, and read that of the others",
        request: { body: jsonBody(spendReportSchema) },
        responses: { 200: json(spendTotalsSchema) },
      }),
      async (c) => c.json(await syncSpend(limitTo(host, c.var.reach), c.req.valid('json'))),
    );
}
