import type { Caller } from '../../host/caller.ts';
import { json, route } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { auditPageSchema, meSchema } from './api.ts';
import type { OidcConfig, WithAccess } from './config.ts';
import { oidcRoutes } from './oidc/routes.ts';
import { auditQuerySchema, readAudit } from './read-audit.ts';
import { signInRoutes } from './sign-in/routes.ts';

export function accessRoutes(host: ServingHost<WithAccess>) {
  const { config, db } = host;
  const router = signInRoutes(host)
    .openapi(
      route('get', '/me', 'signed_in', {
        summary: 'Who is calling, and what they may do',
        responses: { 200: json(meSchema) },
      }),
      (c) => c.json(c.var.caller as Caller),
    )
    .openapi(
      route('get', '/audit', 'audit', {
        summary: 'The audit log, newest first',
        request: { query: auditQuerySchema },
        responses: { 200: json(auditPageSchema) },
      }),
      async (c) => c.json(await readAudit(db.read, c.req.valid('query'))),
    );
  const withOidc = (oidc: OidcConfig) => router.route('/', oidcRoutes(host, oidc));
  // The API's type names the routes of company sign-in, whether or not it is set up.
  return config.access.oidc ? withOidc(config.access.oidc) : (router as ReturnType<typeof withOidc>);
}
