import type { Context } from 'hono';
import { z } from 'zod';
import { type ApiEnv, createRouter, route } from '../../../host/router.ts';
import type { ServingHost } from '../../../host/serving-host.ts';
import type { SignInError } from '../api.ts';
import type { OidcConfig, WithAccess } from '../config.ts';
import { AttemptLimit } from '../request/attempt-limit.ts';
import { clientAddress } from '../request/client-address.ts';
import { newSecret } from '../secret.ts';
import { setSignInCookie } from '../sign-in/cookie.ts';
import { beginSignIn } from '../sign-in/sign-ins.ts';
import { hasGroupOverage, OVERAGE_ADVICE } from './group-overage.ts';
import { keepPending, type Pending, takePending } from './pending-cookie.ts';
import { lastingName } from './people.ts';
import { causeOf, Provider } from './provider.ts';
import { returnAddress } from './return-address.ts';
import { mayMissByGroups, seatsOf } from './seats-of.ts';

function sendBack(c: Context, address: string, error: SignInError | undefined): Response {
  const url = new URL(address);
  if (error) url.searchParams.set('sign_in_error', error);
  return c.redirect(url.href);
}

export function oidcRoutes(host: ServingHost<WithAccess>, oidc: OidcConfig) {
  const { config, db, log, publicUrl, redactor } = host;
  const provider = new Provider(oidc, log);
  const attempts = new AttemptLimit();
  const addressOf = clientAddress(config.access.trusted_proxies);
  const redirectUri = (): string => `${publicUrl()}/api/v1/oidc/callback`;

  async function finish(c: Context<ApiEnv>, pending: Pending): Promise<SignInError | undefined> {
    if (attempts.waitSeconds(addressOf(c)) > 0) return 'limited';
    const forgive = attempts.count(addressOf(c));
    // Behind a proxy, the request's own address is not the one that the provider knows.
    const account = await provider
      .account(new URL(redirectUri() + new URL(c.req.url).search), pending)
      .catch((error) => log.warn({ cause: causeOf(error) }, 'a company sign-in failed'));
    if (!account) return 'failed';
    const { subject, claimSets } = account;
    const seats = seatsOf(claimSets, oidc.roles, redactor);
    const role = seats[0]?.role;
    const hasAll = seats.some((seat) => seat.role === 'admin' && !seat.area);
    const lacksGroups = hasGroupOverage(claimSets) && (!role || (!hasAll && mayMissByGroups(claimSets, oidc.roles)));
    if (lacksGroups) log.warn({ subject, role }, OVERAGE_ADVICE);
    if (!role) {
      const claims = [...new Set(claimSets.flatMap(Object.keys))];
      log.warn({ subject, claims }, 'a company sign-in matched nothing in access.oidc.roles');
      return lacksGroups ? 'group_overage' : 'no_role';
    }
    forgive();
    const secret = await db.write(async (trx) =>
      beginSignIn(trx, config, { name: await lastingName(trx, account, redactor), role, seats }),
    );
    setSignInCookie(c, config, secret);
    return lacksGroups ? 'group_overage' : undefined;
  }

  return createRouter()
    .openapi(
      route('get', '/oidc/start', 'anyone', {
        summary: 'Begin a company sign-in',
        request: { query: z.object({ return_to: z.string().optional() }) },
        responses: { 302: { description: 'To the provider' } },
      }),
      async (c) => {
        const returnTo = returnAddress(c.req.valid('query').return_to, publicUrl());
        const pending = { state: newSecret(), nonce: newSecret(), verifier: newSecret(), returnTo };
        const url = await provider
          .authorizationUrl(redirectUri(), pending)
          .catch((error) => log.error({ cause: causeOf(error) }, 'the OIDC provider could not be discovered'));
        if (!url) return sendBack(c, returnTo, 'unreachable');
        await keepPending(c, host, pending);
        return c.redirect(url);
      },
    )
    .openapi(
      route('get', '/oidc/callback', 'anyone', {
        // Each provider adds parameters of its own.
        request: { query: z.looseObject({}) },
        summary: 'Where the provider sends the browser back',
        responses: { 302: { description: 'To the viewer' } },
      }),
      async (c) => {
        const pending = await takePending(c, host, c.req.query('state'));
        if (!pending) return sendBack(c, `${publicUrl()}/`, 'expired');
        return sendBack(c, pending.returnTo, await finish(c, pending));
      },
    );
}
