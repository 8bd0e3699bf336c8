import { z } from 'zod';
import { languageOf } from '../../../host/language.ts';
import { createRouter, json, jsonBody, notFound, teamRoute } from '../../../host/router.ts';
import type { ServingHost } from '../../../host/serving-host.ts';
import { say } from '../../../model/wording.ts';
import type { WithPolicies } from '../config.ts';
import { JOBS } from '../jobs.ts';
import { requireWhole } from '../place.ts';
import {
  changeRequestSchema,
  checkRequestSchema,
  checkResultSchema,
  managedTextSchema,
  slotDetailSchema,
  slotListSchema,
  slotQuerySchema,
  textIdSchema,
} from './api.ts';
import { changePolicy } from './change-policy.ts';
import { listPolicies, readPolicy, readText } from './read-policies.ts';

const NO_TEXT = say('No managed policy has a text with this id.', '没有这个 id 对应的托管策略内容。');

export function publishingRoutes(host: ServingHost<WithPolicies>) {
  return createRouter()
    .openapi(
      teamRoute('get', '/managed-policies', 'view', {
        summary: 'The policies that the collector holds',
        responses: { 200: json(slotListSchema) },
      }),
      async (c) => c.json({ policies: await listPolicies(host, c.var.caller) }),
    )
    .openapi(
      teamRoute('get', '/managed-policy', 'view', {
        summary: "An agent's policy in an environment, with its history. Its revision is 0 if there is none",
        request: { query: slotQuerySchema },
        responses: { 200: json(slotDetailSchema) },
      }),
      async (c) => {
        const { agent, environment = null } = c.req.valid('query');
        return c.json(await host.db.snapshot((trx) => readPolicy(host, trx, c.var.caller, { agent, environment })));
      },
    )
    .openapi(
      teamRoute('post', '/managed-policy', 'publish', {
        summary: 'Enforce a text, put one on trial, roll back, save cases, or answer a proposal',
        request: { body: jsonBody(changeRequestSchema) },
        responses: { 200: json(slotDetailSchema) },
      }),
      async (c) => {
        const request = c.req.valid('json');
        const place = { agent: request.agent, environment: request.environment ?? null };
        requireWhole(c.var.reach, place);
        return c.json(await changePolicy(host, c.var.caller, request, languageOf(c)));
      },
    )
    .openapi(
      teamRoute('get', '/managed-policy/texts/{id}', 'view', {
        summary: 'One published text: exact for those who may publish it, and otherwise redacted',
        request: { params: z.object({ id: textIdSchema }) },
        responses: { 200: json(managedTextSchema) },
      }),
      async (c) => c.json((await readText(host, c.var.caller, c.req.valid('param').id)) ?? notFound(NO_TEXT)),
    )
    .openapi(
      teamRoute('post', '/managed-policy/check', 'view', {
        summary: 'Check a policy, and run regression cases against it. Nothing is stored',
        request: { body: jsonBody(checkRequestSchema) },
        responses: { 200: json(checkResultSchema) },
      }),
      async (c) => {
        const vetted = await host.runJob(JOBS.vetPolicy, { ...c.req.valid('json'), language: languageOf(c) });
        return c.json(checkResultSchema.parse(vetted));
      },
    );
}
