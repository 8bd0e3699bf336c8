import type { HttpBindings } from '@hono/node-server';
import { OpenAPIHono, type RouteConfig } from '@hono/zod-openapi';
import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { z } from 'zod';
import { UserError } from '../model/user-error.ts';
import type { Wording } from '../model/wording.ts';
import type { Caller, Permission } from './caller.ts';

export interface ApiEnv {
  Bindings: HttpBindings;
  Variables: { caller: Caller | null };
}

export type Router = OpenAPIHono<ApiEnv>;

/** `anyone` needs no sign-in, and `signed_in` any role. A list is met by any one of its permissions. */
export type Requirement = Permission | Permission[] | 'signed_in' | 'anyone';

/** Routes made with it answer 400, naming the parameter, when their request does not fit its schema. */
export function createRouter(): Router {
  return new OpenAPIHono<ApiEnv>({
    defaultHook: (result) => {
      const issue = result.success ? undefined : result.error.issues[0];
      if (issue) throw new HTTPException(400, { message: `${issue.path.join('.') || 'body'}: ${issue.message}` });
    },
  });
}

const NEEDS_RUN_SECRET =
  'This needs a credential, even on an open collector. Open the link that the collector printed when it last started, ' +
  'or send the secret in that link as "Authorization: Bearer SECRET". ' +
  'For a credential that lasts, make a token with "navlog token create".';

/** Every route has this middleware, and a test fails for one that does not. */
export function requires(requirement: Requirement): MiddlewareHandler<ApiEnv> & { requirement: Requirement } {
  const check: MiddlewareHandler<ApiEnv> = async (c, next) => {
    const { caller } = c.var;
    if (requirement === 'anyone') return next();
    if (!caller)
      throw new HTTPException(401, { message: 'Sign in, or send a token as "Authorization: Bearer TOKEN".' });
    if (requirement === 'signed_in' || [requirement].flat().some((needed) => caller.permissions.includes(needed)))
      return next();
    if (caller.role === null) throw new HTTPException(401, { message: NEEDS_RUN_SECRET });
    throw new HTTPException(403, { message: `The ${caller.role} role may not do this.` });
  };
  return Object.assign(check, { requirement });
}

type RouteDetails = Omit<RouteConfig, 'method' | 'path' | 'middleware'> & { middleware?: MiddlewareHandler<ApiEnv>[] };

/** Defines a route, with who may use it, for `router.openapi`. */
export function route<Method extends RouteConfig['method'], Path extends string, Details extends RouteDetails>(
  method: Method,
  path: Path,
  requirement: Requirement,
  details: Details,
): Details & { method: Method; path: Path } {
  return { ...details, method, path, middleware: [requires(requirement), ...(details.middleware ?? [])] };
}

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
