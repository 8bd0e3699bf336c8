import type { Context } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import type { CookieOptions } from 'hono/utils/cookie';
import type { Config } from '../../../host/config.ts';
import type { WithAccess } from '../config.ts';

const NAME = 'navlog_sign_in';

export function cookieOptions(c: Context, config: Config): CookieOptions {
  // Behind a proxy that ends TLS, Origin tells of https when `public_url` is not set.
  const secure = [config.public_url, c.req.header('origin')].some((url) => /^https:/i.test(url ?? ''));
  // Strict does not break links from elsewhere: the page needs no cookie, and its own requests are same-site.
  return { httpOnly: true, sameSite: 'Strict', secure, path: config.base_path || '/' };
}

export const readSignInCookie = (c: Context): string | undefined => getCookie(c, NAME);

export function setSignInCookie(c: Context, config: Config & WithAccess, secret: string): void {
  setCookie(c, NAME, secret, { ...cookieOptions(c, config), maxAge: Math.ceil(config.access.sign_in_lifetime / 1000) });
}

export const takeSignInCookie = (c: Context, config: Config & WithAccess): string | undefined =>
  deleteCookie(c, NAME, cookieOptions(c, config));
