import { followerReportSchema, ordersAnswerSchema } from '@navlog/sdk/protocol';
import { languageOf } from '../../../host/language.ts';
import { limitTo } from '../../../host/limit-to.ts';
import { requireWithin } from '../../../host/own-reach.ts';
import { createRouter, json, jsonBody, teamRoute } from '../../../host/router.ts';
import type { ServingHost } from '../../../host/serving-host.ts';
import { redactFields } from '../../../pipeline/redact/redact-fields.ts';
import { Roll } from '../roll.ts';
import { runningAgentsSchema } from './api.ts';
import { agentsInChinese } from './in-chinese.ts';
import { orderGiver } from './orders.ts';
import { agentLister } from './running-agents.ts';

const SAVE_EVERY_MS = 500;

export function followerRoutes(host: ServingHost) {
  const roll = new Roll(host);
  const listAgents = agentLister();
  const ordersFor = orderGiver(host);
  host.background.every(SAVE_EVERY_MS, 'Noting which agents follow a policy', () => roll.save());
  return createRouter()
    .openapi(
      teamRoute('post', '/agent/managed-policy', 'ingest', {
        summary: 'Say which policy a guard has, and get the exact policy, trial and pauses if they have changed',
        request: { body: jsonBody(followerReportSchema) },
        responses: { 200: json(ordersAnswerSchema) },
      }),
      async (c) => {
        const report = c.req.valid('json');
        requireWithin(
          c.var.reach,
          redactFields({ agent: report.agent, environment: report.environment }, host.redactor),
        );
        roll.note(report, c.var.reach);
        return c.json({ orders: await ordersFor(report, c.var.reach) });
      },
    )
    .openapi(
      teamRoute('get', '/running-agents', 'view', {
        summary: 'Which policy version each running agent has, and which act with none',
        responses: { 200: json(runningAgentsSchema) },
      }),
      async (c) => {
        const running = await listAgents(limitTo(host, c.var.reach));
        return c.json(languageOf(c) === 'zh' ? agentsInChinese(running) : running);
      },
    );
}
