import { requestIdSchema } from '@navlog/sdk/protocol';
import { z } from 'zod';
import { type Caller, type Permission, reachOf } from '../../host/caller.ts';
import { limitTo } from '../../host/limit-to.ts';
import { json, jsonBody, notFound, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { cursorSchema } from '../../model/cursor.ts';
import type { WithAlerts } from '../alerts/config.ts';
import { agentRoutes } from './agent-routes.ts';
import {
  decisionSchema,
  type InboxDetail,
  inboxCountsSchema,
  inboxDetailSchema,
  inboxPageSchema,
  inboxViewSchema,
  requestOriginsSchema,
} from './api.ts';
import { decide, NO_SUCH_REQUEST } from './decide.ts';
import { followTurn } from './follow-turn.ts';
import { countInbox, listInbox, readDetail } from './inbox.ts';
import { JOBS } from './jobs.ts';

const params = z.object({ id: requestIdSchema });
const listQuery = z.object({
  view: inboxViewSchema.default('waiting'),
  limit: z.coerce.number<string | number>().int().min(1).max(1000).default(50),
  cursor: cursorSchema.optional(),
});

export function approvalRoutes(host: ServingHost<WithAlerts>) {
  const mayRead: Permission[] = ['approve', 'view'];
  const detail = async (caller: Caller | null, id: string): Promise<InboxDetail> => {
    const limited = limitTo(host, reachOf(caller, ...mayRead));
    await followTurn(limited, id);
    return (await readDetail(limited, id)) ?? notFound(NO_SUCH_REQUEST);
  };
  return agentRoutes(host)
    .openapi(
      teamRoute('get', '/approvals', mayRead, {
        summary: 'Requests that wait, sampled calls to review, or what has been settled',
        request: { query: listQuery },
        responses: { 200: json(inboxPageSchema) },
      }),
      async (c) => c.json(await listInbox(limitTo(host, c.var.reach), c.req.valid('query'))),
    )
    .openapi(
      teamRoute('get', '/approval-counts', mayRead, {
        summary: 'How many requests and reviews are open',
        responses: { 200: json(inboxCountsSchema) },
      }),
      async (c) => c.json(await countInbox(limitTo(host, c.var.reach))),
    )
    .openapi(
      teamRoute('get', '/approvals/{id}', mayRead, {
        summary: "A request or review, with the user's words and the arguments",
        request: { params },
        responses: { 200: json(inboxDetailSchema) },
      }),
      async (c) => c.json(await detail(c.var.caller, c.req.valid('param').id)),
    )
    .openapi(
      teamRoute('get', '/approvals/{id}/origins', 'view', {
        summary: "Where each of a request's arguments came from, once the spans of its turn have arrived",
        request: { params },
        responses: { 200: json(requestOriginsSchema) },
      }),
      async (c) =>
        c.json(
          (await limitTo(host, c.var.reach).runJob(JOBS.traceRequest, c.req.valid('param').id)) ??
            notFound(NO_SUCH_REQUEST),
        ),
    )
    .openapi(
      teamRoute('post', '/approvals/{id}/decision', 'approve', {
        summary:
          'Approve or reject. It is safe to repeat. Answers 409 when it was settled otherwise, or needs another person',
        request: { params, body: jsonBody(decisionSchema) },
        responses: { 200: json(inboxDetailSchema) },
      }),
      async (c) => {
        const { id } = c.req.valid('param');
        await decide(host, id, c.req.valid('json'), c.var.caller);
        return c.json(await detail(c.var.caller, id));
      },
    );
}
