export type Query = Record<string, string | string[] | number | boolean | null | undefined>;

/** The replay inside an exported file has no server to link to or ask. */
export const OFFLINE: boolean = import.meta.env.MODE === 'offline';

/** A page's address under the viewer's own path. A list repeats its name, and empty values are left out. */
export function pageUrl(path: string, query: Query = {}): string {
  const url = new URL(path, document.baseURI);
  for (const [name, given] of Object.entries(query)) {
    const [first, ...others] = [given ?? []].flat().map(String).filter(Boolean);
    if (first) url.searchParams.set(name, first);
    else url.searchParams.delete(name);
    for (const value of others) url.searchParams.append(name, value);
  }
  return url.pathname + url.search;
}

export function apiUrl(path: string, query?: Query): string {
  return pageUrl(`api/v1/${path}`, query);
}

/** Opens at `step` of `turn`, else at the first step of `turn` that holds the words of `find`, else at what is notable. */
export function replayUrl(sessionId: string, at: { turn?: string; step?: string; find?: string } & Query = {}): string {
  return pageUrl(`sessions/${encodeURIComponent(sessionId)}`, at);
}
