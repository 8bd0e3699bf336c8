import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { Refusal } from './refusal.ts';

/** For a tool in which only the address can be changed. */
const TOKEN_IN_PATH = /^\/token\/([^/?]*)/;
/** A web page can point a name of its own at this machine, but none of these. */
const LOCAL_NAME = /(^|\.)localhost$|^host\.(docker|containers)\.internal$/;

const isSame = (a: string, b: string): boolean =>
  timingSafeEqual(hash('sha256', a, 'buffer'), hash('sha256', b, 'buffer'));

/** Throws for a caller who may not use the gateway. Gives the start of the path that was the gateway's own. */
export function admitCaller({ headers, url = '' }: IncomingMessage, token: string | undefined): string {
  if (token === undefined) {
    const name = URL.parse(`http://${headers.host}`)?.hostname.replace(/^\[(.*)]$/, '$1') ?? '';
    if (isIP(name) || LOCAL_NAME.test(name)) return '';
    throw new Refusal(403, 'unknown-host', 'With no token to require, the gateway answers only to a local address.');
  }
  const [prefix = '', inPath] = TOKEN_IN_PATH.exec(url) ?? [];
  if (isSame(inPath ?? String(headers['x-navlog-token'] ?? ''), token)) return prefix;
  const message =
    "The gateway's token is missing or wrong. Send it as x-navlog-token, or begin the path with /token/TOKEN.";
  throw new Refusal(401, 'gateway-token', message);
}
