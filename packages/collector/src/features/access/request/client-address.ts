import { isIP } from 'node:net';
import type { Context } from 'hono';
import type { ApiEnv } from '../../../host/router.ts';
import { addressRanges } from './address-ranges.ts';

/** The addresses in X-Forwarded-For, the client's first. Some proxies add a port. */
export function forwardedFor(c: Context): string[] {
  const hops = c.req.header('x-forwarded-for')?.split(',') ?? [];
  return hops.map((hop) => hop.trim().replace(/^\[(.+)](?::\d+)?$|^([\d.]+):\d+$/, '$1$2'));
}

/** Finds who sent a request. A client can write X-Forwarded-For too, so only what trusted proxies added to it counts. */
export function clientAddress(trustedProxies: string[]): (c: Context<ApiEnv>) => string {
  const isTrusted = addressRanges(trustedProxies);
  return (c) => {
    let address = c.env.incoming.socket.remoteAddress ?? '';
    for (const hop of forwardedFor(c).reverse()) {
      if (!isTrusted(address) || !isIP(hop)) break;
      address = hop;
    }
    return address;
  };
}
