import type { Caller } from '../../host/caller.ts';
import { createRouter, json, type Router, requires } from '../../host/router.ts';
import type { Services } from '../../host/services.ts';
import { auditPageSchema, meSchema } from './api.ts';
import { oidcRoutes } from './oidc/routes.ts';
import { auditQuerySchema, readAudit } from './read-audit.ts';
import { signInRoutes } from './sign-in/routes.ts';

export function accessRoutes(services: Services): Router {
  const { config, db } = services;
  const router = createRouter()
    .openapi(
      {
        method: 'get',
        path: '/me',
        summary: 'Who is calling, and what they may do',
        middleware: requires('signed_in'),
        responses: { 200: json(meSchema) },
      },
      (c) => c.json(c.var.caller as Caller),
    )
    .openapi(
      {
        method: 'get',
        path: '/audit',
        summary: 'The audit log, newest first',
        middleware: requires('admin'),
        request: { query: auditQuerySchema },
        responses: { 200: json(auditPageSchema) },
      },
      async (c) => c.json(await readAudit(db.read, c.req.valid('query'))),
    );
  router.route('/', signInRoutes(services));
  if (config.access.oidc) router.route('/', oidcRoutes(services, config.access.oidc));
  return router;
}
