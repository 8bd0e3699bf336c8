import type { ServerResponse } from 'node:http';
import type { Context } from 'hono';
import { ANONYMOUS, type Caller, callerOf, RUN_OWNER, reachOf } from '../../host/caller.ts';
import type { Gate } from '../../host/feature.ts';
import type { ApiEnv } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { UserError } from '../../model/user-error.ts';
import { OtlpError } from '../../pipeline/otlp/otlp-error.ts';
import type { WithAccess } from './config.ts';
import { isExposed, openNotices, tokenNotices } from './exposure.ts';
import { clientAddress } from './request/client-address.ts';
import { refuseCrossSiteWrite, refuseOutsiders } from './request/guards.ts';
import { isLoopback } from './request/loopback.ts';
import { refuseAnotherPerson } from './request/shown-caller.ts';
import { PASS_HEADER, runSecretOf } from './run-secret.ts';
import { readSignInCookie } from './sign-in/cookie.ts';
import { findSignIn } from './sign-in/sign-ins.ts';
import { bearerCheck, bearerOf } from './tokens/bearer-check.ts';
import { KnownTokens } from './tokens/known-tokens.ts';

const STREAM_CHECK_MS = 1000;
/** Elsewhere a cookie is not looked up, so the viewer's files cost no query and load while the database is away. */
const DATA_PATHS = /^\/(api|v1|metrics)\b/;

/** Cuts a live stream whose caller has been revoked or has signed out. */
function cutWhenRefused(response: ServerResponse, findCaller: () => Promise<Caller | null>): void {
  if (response.destroyed) return;
  const timer = setInterval(async () => {
    if (!(await findCaller().catch(() => null))) response.destroy();
  }, STREAM_CHECK_MS).unref();
  response.once('close', () => clearInterval(timer));
}

export async function createGate(host: ServingHost<WithAccess>): Promise<Gate> {
  const { config, db } = host;
  if (config.access.oidc && !config.public_url && !isLoopback(config.host))
    throw new UserError('Company sign-in needs --public-url, the address to which the provider sends people back.');
  const known = new KnownTokens(db);
  await known.read();
  const checkBearer = bearerCheck(host, known);
  const addressOf = clientAddress(config.access.trusted_proxies);
  const mayBeOpen = !isExposed(config) && !config.access.oidc;
  const isOpen = (): boolean => mayBeOpen && !known.wasAnyMade;
  const runSecret = runSecretOf(host);

  async function findCaller(c: Context<ApiEnv>): Promise<Caller | null> {
    await known.refresh();
    const token = bearerOf(c.req.header('authorization'));
    if (isOpen()) {
      refuseOutsiders(c);
      refuseCrossSiteWrite(c, config.public_url);
      // A wrong credential counts as none, so an exporter with a token left over goes on.
      return runSecret.is(token) || runSecret.admits(c.req.header(PASS_HEADER)) ? RUN_OWNER : ANONYMOUS;
    }
    if (token !== undefined) {
      const askToWait = (seconds: number): void => c.header('retry-after', String(seconds));
      return checkBearer(token, () => addressOf(c), askToWait);
    }
    refuseCrossSiteWrite(c, config.public_url);
    const secret = DATA_PATHS.test(c.req.path) ? readSignInCookie(c) : undefined;
    const identity = secret && (await findSignIn(db.read, config, secret));
    return identity ? callerOf(identity) : null;
  }

  return {
    async identify(c, next) {
      c.set('caller', await findCaller(c));
      refuseAnotherPerson(c, c.var.caller);
      await next();
      if (c.req.method === 'GET' && c.res.headers.get('content-type')?.startsWith('text/event-stream'))
        cutWhenRefused(c.env.outgoing, () => findCaller(c));
    },
    async admitExporter({ authorization, peer }) {
      await known.refresh();
      if (isOpen()) return undefined;
      const token = bearerOf(authorization);
      if (token === undefined) throw new OtlpError(401, 'Send a token as the metadata "authorization: Bearer TOKEN".');
      const caller = await checkBearer(token, () => peer.replace(/:\d+$/, ''));
      if (!caller.permissions.includes('ingest')) throw new OtlpError(403, `The ${caller.role} role may not export.`);
      return reachOf(caller, 'ingest');
    },
    announce: async () => (isOpen() ? openNotices(host.publicUrl(), runSecret.text) : tokenNotices(host)),
  };
}
