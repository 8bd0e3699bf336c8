import { z } from 'zod';
import { actorOf } from '../../../host/audit.ts';
import { limitTo } from '../../../host/limit-to.ts';
import { createRouter, json, jsonBody, notFound, teamRoute } from '../../../host/router.ts';
import type { ServingHost } from '../../../host/serving-host.ts';
import { turnFilterSchema } from '../../../model/filter.ts';
import { say, worded } from '../../../model/wording.ts';
import { storedFilter } from '../../../pipeline/redact/stored-filter.ts';
import { readTurn } from '../../../store/read-traces.ts';
import { wrongBlockListSchema, wrongMarksSchema } from './api.ts';
import { markBlock, readMarkedSteps, readWrongBlocks } from './wrong-blocks.ts';

const MAX_LISTED = 200;
const params = z.object({
  traceId: z
    .string()
    .regex(/^[0-9a-fA-F]{32}$/, worded(say('must be 32 hexadecimal digits', '必须是 32 位十六进制数'))),
});

export function feedbackRoutes(host: ServingHost) {
  const { db, redactor } = host;
  return createRouter()
    .openapi(
      teamRoute('get', '/turns/{traceId}/wrong-blocks', 'view', {
        summary: "The turn's blocks that are marked as wrong",
        request: { params },
        responses: { 200: json(wrongMarksSchema) },
      }),
      async (c) => {
        const traceId = c.req.valid('param').traceId.toLowerCase();
        const found = await limitTo(host, c.var.reach).traces.scanLength(
          {},
          { traceIds: [traceId], withExpired: true },
        );
        return c.json({ stepIds: found > 0 ? await readMarkedSteps(db.read, traceId) : [] });
      },
    )
    .openapi(
      teamRoute('post', '/turns/{traceId}/wrong-blocks', 'view', {
        summary: 'Mark a block as wrong, or take the mark back',
        request: { params, body: jsonBody(z.object({ stepId: z.string(), wrong: z.boolean() })) },
        responses: { 200: json(wrongMarksSchema) },
      }),
      async (c) => {
        const turn =
          (await readTurn(limitTo(host, c.var.reach).traces, c.req.valid('param').traceId)) ??
          notFound(say('No turn has this trace id.', '没有与此追踪 ID 对应的请求。'));
        await markBlock(db, turn, { ...c.req.valid('json'), actor: actorOf(c.var.caller) });
        return c.json({ stepIds: await readMarkedSteps(db.read, turn.traceId) });
      },
    )
    .openapi(
      teamRoute('get', '/wrong-blocks', 'view', {
        summary: 'The latest blocks that are marked as wrong and meet a filter',
        request: { query: turnFilterSchema },
        responses: { 200: json(wrongBlockListSchema) },
      }),
      async (c) => {
        const blocks = await readWrongBlocks(limitTo(host, c.var.reach), storedFilter(c.req.valid('query'), redactor));
        return c.json({ total: blocks.length, blocks: blocks.slice(0, MAX_LISTED) });
      },
    );
}
