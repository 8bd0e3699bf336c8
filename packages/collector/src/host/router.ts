import type { HttpBindings } from '@hono/node-server';
import { OpenAPIHono, type RouteConfig } from '@hono/zod-openapi';
import type { MiddlewareHandler } from 'hono';
import type { z } from 'zod';
import type { Reach } from '../model/reach.ts';
import { UserError } from '../model/user-error.ts';
import { say, type Wording } from '../model/wording.ts';
import { badRequest, refuseUnknownParameters } from './bad-request.ts';
import { type Caller, type Permission, reachOf } from './caller.ts';

export interface ApiEnv {
  Bindings: HttpBindings;
  Variables: {
    caller: Caller | null;
    /** Where the caller has the permission that the route requires. */
    reach: Reach;
  };
}

export type Router = OpenAPIHono<ApiEnv>;

/** `anyone` needs no sign-in, and `signed_in` any role. A list is met by any one of its permissions. */
export type Requirement = Permission | Permission[] | 'signed_in' | 'anyone';

/** Routes made with it answer 400, naming the parameter, when their request does not fit its schema. */
export function createRouter(): Router {
  return new OpenAPIHono<ApiEnv>({
    defaultHook: (result) => {
      const issue = result.success ? undefined : result.error.issues[0];
      if (issue) throw badRequest(issue);
    },
  });
}

const NEEDS_SIGN_IN = say(
  'Sign in, or send a token as "Authorization: Bearer TOKEN".',
  '请先登录，或以“Authorization: Bearer TOKEN”发送令牌。',
);

const NEEDS_RUN_SECRET = say(
  'This needs a credential, even on an open collector. Open the link that the collector printed when it last started, ' +
    'or send the secret in that link as "Authorization: Bearer SECRET". ' +
    'For a credential that lasts, make a token with "navlog token create".',
  '即使收集器是开放的，此操作也需要凭据。请打开收集器最近一次启动时打印的链接，' +
    '或以“Authorization: Bearer SECRET”发送该链接中的密钥。如需长期有效的凭据，请用“navlog token create”创建令牌。',
);

const NEEDS_NO_LIMIT = say(
  'This concerns the whole collector, and your access is limited to some agents or environments.',
  '此操作涉及整个收集器，而你的权限仅限于部分智能体或环境。',
);

/**
 * Every route has this middleware, and a test fails for one that does not. A caller who is limited to some agents or
 * environments is refused unless the route is `forTeams`, by which it promises to keep to `c.var.reach`.
 */
export function requires(
  requirement: Requirement,
  { forTeams = false } = {},
): MiddlewareHandler<ApiEnv> & { requirement: Requirement; forTeams: boolean } {
  const check: MiddlewareHandler<ApiEnv> = async (c, next) => {
    const { caller } = c.var;
    if (requirement === 'anyone') return next();
    if (!caller) throw new UserError(NEEDS_SIGN_IN, { status: 401 });
    if (requirement === 'signed_in') return next();
    const needed = [requirement].flat();
    c.set('reach', reachOf(caller, ...needed));
    if (needed.some((permission) => caller.permissions.includes(permission))) {
      if (!forTeams && c.get('reach')) throw new UserError(NEEDS_NO_LIMIT, { status: 403 });
      return next();
    }
    if (caller.role === null) throw new UserError(NEEDS_RUN_SECRET, { status: 401 });
    const refusal = say(`The ${caller.role} role may not do this.`, `${caller.role} 角色无权执行此操作。`);
    throw new UserError(refusal, { status: 403 });
  };
  return Object.assign(check, { requirement, forTeams });
}

type RouteDetails = Omit<RouteConfig, 'method' | 'path' | 'middleware'> & { middleware?: MiddlewareHandler<ApiEnv>[] };

const definer =
  (options: { forTeams: boolean }) =>
  <Method extends RouteConfig['method'], Path extends string, Details extends RouteDetails>(
    method: Method,
    path: Path,
    requirement: Requirement,
    details: Details,
  ): Details & { method: Method; path: Path } => {
    const checks = [requires(requirement, options), refuseUnknownParameters(details.request?.query)];
    return { ...details, method, path, middleware: [...checks, ...(details.middleware ?? [])] };
  };

/** Defines a route, with who may use it, for `router.openapi`. It refuses a caller who is limited to a team. */
export const route = definer({ forTeams: false });

/** A route that serves limited callers too. Its handler keeps to `c.var.reach`, as a rule through `limitTo`. */
export const teamRoute = definer({ forTeams: true });

/** Frees a route from the limit on a request's size. It must read its body as a stream, and keep a limit of its own. */
export const streamsBody: MiddlewareHandler<ApiEnv> = (_, next) => next();

interface Json<Schema> {
  description: string;
  content: { 'application/json': { schema: Schema } };
}

/** A JSON answer, for a route's definition. */
export function json<Schema extends z.ZodType>(schema: Schema, description = 'OK'): Json<Schema> {
  return { description, content: { 'application/json': { schema } } };
}

/** A JSON request body. Unless it is marked as required, a request of another content type skips validation. */
export function jsonBody<Schema extends z.ZodType>(schema: Schema): Json<Schema> & { required: true } {
  return { ...json(schema, 'JSON'), required: true };
}

export function notFound(message: Wording | string): never {
  throw new UserError(message, { status: 404 });
}
