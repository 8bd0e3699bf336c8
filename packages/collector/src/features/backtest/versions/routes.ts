import { policyRegistrationSchema } from '@navlog/sdk/protocol';
import { z } from 'zod';
import { limitTo } from '../../../host/limit-to.ts';
import { createRouter, json, jsonBody, notFound, teamRoute } from '../../../host/router.ts';
import type { ServingHost } from '../../../host/serving-host.ts';
import { say } from '../../../model/wording.ts';
import { policyListSchema } from '../api.ts';
import { JOBS } from '../jobs.ts';
import { outlinedPolicySchema } from './outline.ts';
import { listVersions, readVersion } from './read-versions.ts';
import { registerVersion } from './register-version.ts';

const NO_POLICY = say('No policy has this id.', '没有这个 id 对应的策略。');

export function versionRoutes(host: ServingHost) {
  const { db } = host;
  return createRouter()
    .openapi(
      teamRoute('post', '/agent/policies', 'ingest', {
        summary: 'Say which policy a guard has loaded',
        request: { body: jsonBody(policyRegistrationSchema) },
        responses: { 200: json(z.object({})) },
      }),
      async (c) => {
        await registerVersion(limitTo(host, c.var.reach), c.req.valid('json'));
        return c.json({});
      },
    )
    .openapi(
      teamRoute('get', '/policies', 'view', {
        summary: 'The policy versions that guards have loaded, and the grants of those in use',
        responses: { 200: json(policyListSchema) },
      }),
      async (c) => c.json(await listVersions(db.read, c.var.reach)),
    )
    .openapi(
      teamRoute('get', '/policies/{id}', 'view', {
        summary: 'The text of a policy version, redacted, with its limits and what it takes for untrusted',
        request: { params: z.object({ id: z.string().regex(/^\w{1,64}$/) }) },
        responses: { 200: json(outlinedPolicySchema) },
      }),
      async (c) => {
        const stored = (await readVersion(db.read, c.req.valid('param').id, c.var.reach)) ?? notFound(NO_POLICY);
        return c.json({ ...stored, outline: await host.runJob(JOBS.outlineVersion, stored.source) });
      },
    );
}
