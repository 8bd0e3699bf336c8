import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { Refusal } from './refusal.ts';

/** For a tool in which only the address can be changed. */
const TOKEN_IN_PATH = /^\/+token\/([^/?]*)/;
/** A web page can point a name of its own at this machine, but none of these. */
const LOCAL_NAME = /(^|\.)localhost\.?$|^host\.(docker|containers)\.internal$|^127(\.\d+){3}$|^::1$/;

const isSame = (a: string, b: string): boolean =>
  timingSafeEqual(hash('sha256', a, 'buffer'), hash('sha256', b, 'buffer'));

const nameIn = (address: string): string => URL.parse(address)?.hostname.replace(/^\[(.*)]$/, '$1') ?? '';

/** Throws for a caller who may not use the gateway. Gives the start of the path that was the gateway's own. */
export function admitCaller(path: string, headers: IncomingHttpHeaders, token: string | undefined): string {
  const [prefix = '', inPath] = TOKEN_IN_PATH.exec(path) ?? [];
  if (token === undefined) admitLocal(headers);
  else if (!isSame(inPath ?? String(headers['x-navlog-token'] ?? ''), token)) {
    const wayOut = 'Send it as x-navlog-token, or begin the path with /token/TOKEN.';
    throw new Refusal(401, 'gateway-token', `The gateway's token is missing or wrong. ${wayOut}`);
  }
  return prefix;
}

/** Any page that is open in a browser can send a request to this machine. A desktop program has a scheme of its own. */
function admitLocal({ host, origin = '' }: IncomingHttpHeaders): void {
  const name = nameIn(`http://${host}`);
  const isForeignPage = /^(https?:|null$)/.test(origin) && !LOCAL_NAME.test(nameIn(origin));
  if ((isIP(name) || LOCAL_NAME.test(name)) && !isForeignPage) return;
  const message =
    'With no --require-token, the gateway answers only at a local address, and to no page of another site.';
  throw new Refusal(403, 'not-local', message);
}
