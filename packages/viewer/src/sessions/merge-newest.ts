import type { SessionList } from '../ui/api-types.ts';

/** Lays a fresh first page over what is shown. Where the two no longer meet, the older rows go, so that there is no hole. */
export function mergeNewest(shown: SessionList | undefined, fresh: SessionList): SessionList {
  const lastId = fresh.sessions.at(-1)?.id;
  const seam = shown?.sessions.findIndex(({ id }) => id === lastId) ?? -1;
  if (!shown || seam < 0 || fresh.nextCursor === null) return fresh;
  return appendOlder(fresh, { ...shown, sessions: shown.sessions.slice(seam + 1) });
}

export function appendOlder(shown: SessionList, older: SessionList): SessionList {
  const ids = new Set(shown.sessions.map(({ id }) => id));
  return {
    ...shown,
    sessions: [...shown.sessions, ...older.sessions.filter(({ id }) => !ids.has(id))],
    nextCursor: older.nextCursor,
  };
}
