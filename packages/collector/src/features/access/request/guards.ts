import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { forwardedFor } from './client-address.ts';
import { isLoopback } from './loopback.ts';

const READS = new Set(['GET', 'HEAD', 'OPTIONS']);

/** Stops a page that has pointed its own name at 127.0.0.1, and a proxy that lets other machines in. */
export function refuseOutsiders(c: Context): void {
  const hostname = URL.parse(`http://${c.req.header('host') ?? ''}`)?.hostname ?? '';
  if (isLoopback(hostname) && forwardedFor(c).every(isLoopback)) return;
  throw new HTTPException(403, {
    message:
      'This collector has no token, so it answers only its own machine, as localhost or a loopback address. ' +
      'To reach it any other way, make a token with "navlog token create".',
  });
}

function isFromOwnPage(c: Context, publicUrl: string | undefined): boolean {
  const site = c.req.header('sec-fetch-site');
  if (site !== undefined) return site === 'same-origin' || site === 'none';
  // Over plain http a browser sends only Origin. An SDK or curl sends neither.
  const origin = c.req.header('origin');
  if (origin === undefined) return true;
  return origin === URL.parse(publicUrl ?? '')?.origin || URL.parse(origin)?.host === (c.req.header('host') ?? '');
}

/** Stops another site's page from writing with the browser's cookie, or with its place on this machine. */
export function refuseCrossSiteWrite(c: Context, publicUrl: string | undefined): void {
  if (READS.has(c.req.method) || isFromOwnPage(c, publicUrl)) return;
  throw new HTTPException(403, {
    message: 'A page of another site may not write here. If this is the viewer behind a proxy, set --public-url.',
  });
}
