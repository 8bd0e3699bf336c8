import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { except } from 'hono/combine';
import { HTTPException } from 'hono/http-exception';
import { matchedRoutes } from 'hono/route';
import { secureHeaders } from 'hono/secure-headers';
import type { ApiError } from '../../features/info/api.ts';
import { unsealQuery } from '../../features/sessions/address-values.ts';
import type { Gate } from '../../host/feature.ts';
import { languageOf } from '../../host/language.ts';
import { createRouter, type Router, requires, streamsBody } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { UserError } from '../../model/user-error.ts';
import { say } from '../../model/wording.ts';
import { VERSION } from '../../paths.ts';
import { OtlpError } from '../../pipeline/otlp/otlp-error.ts';
import type { Metrics } from '../metrics.ts';
import { operationRoutes } from './operation-routes.ts';
import { otlpRefusal, otlpRoutes } from './otlp-routes.ts';
import { finishBody } from './unread-body.ts';
import { viewerRoutes } from './viewer-routes.ts';

const MAX_JSON_BYTES = 4 * 2 ** 20;
const SELF = ["'self'"];

const headers = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: SELF,
    styleSrc: SELF,
    fontSrc: SELF,
    imgSrc: [...SELF, 'data:'],
    connectSrc: SELF,
    baseUri: SELF,
    formAction: SELF,
    frameAncestors: ["'none'"],
  },
  // TLS ends at a proxy, whose owner decides this for the whole host.
  strictTransportSecurity: false,
});

const noStore: MiddlewareHandler = async (c, next) => {
  c.header('cache-control', 'no-store');
  await next();
};

const isStreamed = (c: Context): boolean => matchedRoutes(c).some(({ handler }) => handler === streamsBody);

const limitJson = bodyLimit({
  maxSize: MAX_JSON_BYTES,
  onError: () => {
    const limit = `${MAX_JSON_BYTES / 2 ** 20} MiB`;
    throw new UserError(say(`A request may be ${limit}.`, `一个请求最大为 ${limit}。`), { status: 413 });
  },
});

const FAILED = say("The request failed. The collector's log has the cause.", '请求失败，原因见收集器的日志。');

function answerError({ log }: ServingHost, error: Error, c: Context): Response {
  const isOtlp = c.req.path.startsWith('/v1/');
  const refuse = (status: HTTPException['status'], message: string): Response => c.json<ApiError>({ message }, status);
  if (error instanceof OtlpError) return isOtlp ? otlpRefusal(c, error) : refuse(error.status, error.message);
  if (error instanceof UserError || error instanceof HTTPException) {
    const { status } = error;
    const message = error instanceof UserError ? error.wording[languageOf(c)] : error.message;
    if (status === 401) c.header('www-authenticate', 'Bearer');
    return isOtlp && (status === 401 || status === 403)
      ? otlpRefusal(c, new OtlpError(status, message))
      : refuse(status, message);
  }
  log.error({ err: error, method: c.req.method }, 'a request failed');
  // An exporter drops its batch on a 500.
  if (isOtlp) return otlpRefusal(c, new OtlpError(503, 'Nothing was stored. Try again.'));
  return refuse(500, FAILED[languageOf(c)]);
}

export function createApp(host: ServingHost, gate: Gate, metrics: Metrics, apiRouters: Router[]): Router {
  const app = createRouter();
  app.use(finishBody, except('/v1/*', headers), gate.identify);
  app.use('/api/*', noStore, unsealQuery(host), except(isStreamed, limitJson));
  app.route('/', otlpRoutes(host));
  app.route('/', operationRoutes(host, metrics));
  for (const router of apiRouters) app.route('/api/v1', router);
  app.openAPIRegistry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  app.get('/api/v1/openapi.json', requires('anyone'), (c) =>
    c.json(
      app.getOpenAPI31Document({
        openapi: '3.1.0',
        info: { title: 'Navlog', version: VERSION },
        servers: [{ url: host.config.base_path || '/' }],
        security: [{ token: [] }],
      }),
    ),
  );
  app.route('/', viewerRoutes(host));
  app.notFound((c) => c.json<ApiError>({ message: 'No such route. They are listed at /api/v1/openapi.json.' }, 404));
  app.onError((error, c) => answerError(host, error, c));
  return app;
}
