import { createHmac } from 'node:crypto';
import type { Context } from 'hono';
import { deleteCookie, getSignedCookie, setSignedCookie } from 'hono/cookie';
import type { Host } from '../../../host/host.ts';
import { cookieOptions } from '../sign-in/cookie.ts';
import type { Challenge } from './provider.ts';

const NAME = 'navlog_oidc';
const LIFETIME_SECONDS = 600;

/** A sign-in that is away at the provider. The browser keeps it, so any collector can finish it and none stores it. */
export interface Pending extends Challenge {
  returnTo: string;
}

/** Collectors that share a database share its key. */
const signingKey = ({ key }: Host): string => createHmac('sha256', key).update('oidc cookie').digest('hex');

export function keepPending(c: Context, host: Host, pending: Pending): Promise<void> {
  const value = JSON.stringify({ ...pending, expiresMs: Date.now() + LIFETIME_SECONDS * 1000 });
  return setSignedCookie(c, NAME, Buffer.from(value).toString('base64url'), signingKey(host), {
    ...cookieOptions(c, host.config),
    // It must come along when the provider's site sends the browser back.
    sameSite: 'Lax',
    maxAge: LIFETIME_SECONDS,
  });
}

/** Undefined unless this browser began the sign-in that has this `state`, and did so lately. */
export async function takePending(c: Context, host: Host, state: string | undefined): Promise<Pending | undefined> {
  const value = await getSignedCookie(c, signingKey(host), NAME);
  if (!value) return undefined;
  const pending: Pending & { expiresMs: number } = JSON.parse(Buffer.from(value, 'base64url').toString());
  if (pending.state !== state || pending.expiresMs <= Date.now()) return undefined;
  deleteCookie(c, NAME, cookieOptions(c, host.config));
  return pending;
}
