import type { Context } from 'hono';
import { UserError } from '../../../model/user-error.ts';
import { say } from '../../../model/wording.ts';
import { forwardedFor } from './client-address.ts';
import { isLoopback } from './loopback.ts';

const READS = new Set(['GET', 'HEAD', 'OPTIONS']);

/** Stops a page that has pointed its own name at 127.0.0.1, and a proxy that lets other machines in. */
export function refuseOutsiders(c: Context): void {
  const hostname = URL.parse(`http://${c.req.header('host') ?? ''}`)?.hostname ?? '';
  if (isLoopback(hostname) && forwardedFor(c).every(isLoopback)) return;
  throw new UserError(
    say(
      'This collector has no token, so it answers only its own machine, as localhost or a loopback address. ' +
        'To reach it any other way, make a token with "navlog token create".',
      '此收集器没有令牌，因此只响应本机通过 localhost 或回环地址发来的请求。如需以其他方式访问，请用“navlog token create”创建令牌。',
    ),
    { status: 403 },
  );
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
  throw new UserError(
    say(
      'A page of another site may not write here. If this is the viewer behind a proxy, set --public-url.',
      '其他站点的页面不能在此写入。如果这是通过代理访问的 Navlog 页面，请设置 --public-url。',
    ),
    { status: 403 },
  );
}
