import type { Config } from '../../host/config.ts';
import type { Host } from '../../host/host.ts';
import type { WithAccess } from './config.ts';
import { isLoopback } from './request/loopback.ts';
import { createToken, listTokens } from './tokens/tokens.ts';

/** Whether other machines can reach the collector, directly or through a proxy. */
export function isExposed({ host, public_url, access }: Config & WithAccess): boolean {
  const publicHost = public_url === undefined ? host : new URL(public_url).hostname;
  return !isLoopback(host) || !isLoopback(publicHost) || access.trusted_proxies.length > 0;
}

/** The secret follows the `#`, which a browser sends to no server. */
export const openNotices = (url: string, secret: string): string[] => [
  'To decide requests, publish policies, pause, delete incidents or erase data, sign in with this link. It works until Navlog stops:',
  `  ${url}/#secret=${secret}`,
];

/** Makes an exposed collector's first token, and says how to get in. Of two that start together, only one makes it. */
export async function tokenNotices({ config, db }: Host<WithAccess>): Promise<string[]> {
  const tokens = await listTokens(db.read);
  if (tokens.length > 0) {
    if (config.access.oidc || tokens.some((token) => token.revoked_ms === null)) return [];
    return ['Every token is revoked, so nobody is let in. Make one with: navlog token create NAME --role admin'];
  }
  if (!isExposed(config)) return [];
  const token = await db.write(async (trx) =>
    (await listTokens(trx)).length > 0 ? undefined : createToken(trx, { name: 'admin', role: 'admin' }, 'navlog'),
  );
  if (!token) return [];
  return [
    'Other machines can reach this collector, so it asks for a token. This admin token is shown only once:',
    `  ${token}`,
    'Sign in with it, and give each agent its own with: navlog token create NAME --role ingest',
  ];
}
