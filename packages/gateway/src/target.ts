import { unescape as decodePercents } from 'node:querystring';
import { Refusal } from './refusal.ts';

/** Where a request goes. */
export interface Target {
  url: URL;
  /** As the caller gave it, without dot segments, doubled slashes and the query. */
  path: string;
}

const pairsOf = (search: string): string[] => search.slice(1).split('&').filter(Boolean);
const queryOf = (pairs: string[]): string => (pairs.length > 0 ? `?${pairs.join('&')}` : '');

/** What both the upstream's address and the caller say, as when each has `/v1` or an `api-version`, is said once. */
export function targetOf(upstream: URL, given: string): Target {
  const asked = new URL(`http://gateway${given}`);
  const path = asked.pathname.replace(/\/{2,}/g, '/');
  // A server that decodes a path before it resolves it would leave the upstream's own path.
  if (/[/\\]\.\.([/\\;]|$)/.test(decodePercents(path)))
    throw new Refusal(400, 'bad-path', 'A path may not hold a disguised ".." segment.');
  const segments: string[] = upstream.pathname.match(/\/[^/]+/g) ?? [];
  const shared = segments.findIndex((_, index) => `${path}/`.startsWith(`${segments.slice(index).join('')}/`));
  const base = (shared < 0 ? segments : segments.slice(0, shared)).join('');
  const added = pairsOf(upstream.search).filter((pair) => !asked.searchParams.has(pair.replace(/=.*/, '')));
  return { url: new URL(upstream.origin + base + path + queryOf([...pairsOf(asked.search), ...added])), path };
}

/** A client that followed a redirect to any other place would go round the gateway, and take its key along. */
export function keepRedirectInside(reply: Response, from: URL, upstream: URL, prefix: string): Response {
  const location = reply.status >= 300 && reply.status < 400 ? reply.headers.get('location') : null;
  if (location === null) return reply;
  const next = URL.parse(location, from.href);
  if (next?.origin === upstream.origin && targetOf(upstream, next.pathname).url.pathname === next.pathname) {
    // The upstream's own query may hold a key, and is added again.
    const own = pairsOf(upstream.search);
    const query = queryOf(pairsOf(next.search).filter((pair) => !own.includes(pair)));
    reply.headers.set('location', prefix + next.pathname + query);
    return reply;
  }
  void reply.body?.cancel();
  const place = next?.origin === upstream.origin ? 'a path outside its address' : (next?.origin ?? 'no address');
  throw new Refusal(502, 'upstream-redirect', `The upstream redirects to ${place}, where the gateway does not follow.`);
}
