export type Query = Record<string, string | string[] | number | boolean | null | undefined>;

/** The replay inside an exported file has no server to link to or ask. */
export const OFFLINE: boolean = import.meta.env.MODE === 'offline';

/** A list repeats its name, and an empty value removes it. */
export function setParams(params: URLSearchParams, query: Query): URLSearchParams {
  for (const [name, given] of Object.entries(query)) {
    const [first, ...others] = [given ?? []].flat().map(String).filter(Boolean);
    if (first) params.set(name, first);
    else params.delete(name);
    for (const value of others) params.append(name, value);
  }
  return params;
}

/** A page's address under the path at which the viewer is mounted. */
export function pageUrl(path: string, query: Query = {}): string {
  const url = new URL(path, document.baseURI);
  setParams(url.searchParams, query);
  return url.pathname + url.search;
}

export const zoneInAddress = (): string | null => new URLSearchParams(location.search).get('tz');

/** Opens at `step` of `turn`, else at the first step of `turn` that holds the words of `find`, else at what is notable. It keeps the page's zone. */
export function replayUrl(sessionId: string, at: { turn?: string; step?: string; find?: string } & Query = {}): string {
  return pageUrl(`sessions/${encodeURIComponent(sessionId)}`, { tz: zoneInAddress(), ...at });
}
