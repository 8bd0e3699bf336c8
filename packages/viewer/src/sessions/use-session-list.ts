import { parseResponse } from 'hono/client';
import { useRef } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { api } from '../ui/api.ts';
import type { SessionCount, SessionList, SessionQuery } from '../ui/api-types.ts';
import { type Action, useAction } from '../ui/use-api.ts';
import { isWithheld, type Load, toError } from '../ui/use-load.ts';
import { useRefresh } from '../ui/use-refresh.ts';
import { useKept } from '../ui/visit.ts';
import { appendOlder, mergeNewest } from './merge-newest.ts';

const PAGE_SIZE = 50;
const MAX_PAGE_SIZE = 1000;

export interface SessionListLoad extends Load<SessionList> {
  /** Undefined for a search, whose matches are not counted. */
  count: SessionCount | undefined;
  more: Action<[]>;
}

interface Shown {
  list?: SessionList;
  count?: SessionCount;
  error?: Error;
}

/** The sessions that meet the address's query. The loaded pages stay through `reload`, and on the way back to the list. */
export function useSessionList(query: SessionQuery): SessionListLoad {
  const { url } = useLocation();
  const [kept, keep] = useKept<Shown | undefined>('sessions', undefined);
  // The rows of the query before stay until this one's arrive.
  const shown = useRef(kept);
  shown.current = kept ?? shown.current;
  const refreshed = useRef<AbortSignal>(undefined);

  const reload = useRefresh(async (abort) => {
    const { q, sort, ...filter } = query;
    const options = { init: { signal: abort } };
    // News comes at the top of a list by time. But any row may have moved in a sorted one, or changed during an absence.
    const rows = sort || refreshed.current !== abort ? (kept?.list?.sessions.length ?? 0) : 0;
    const limit = Math.min(MAX_PAGE_SIZE, Math.max(PAGE_SIZE, rows));
    try {
      const [fresh, count] = await Promise.all([
        parseResponse(api.sessions.$get({ query: { ...query, limit } }, options)),
        // The list is of use without its count.
        q ? undefined : parseResponse(api['session-count'].$get({ query: filter }, options)).catch(() => undefined),
      ]);
      if (abort.aborted) return;
      refreshed.current = abort;
      keep((old) => ({ count, list: mergeNewest(old?.list, fresh) }));
    } catch (thrown) {
      if (!abort.aborted) keep((old) => ({ ...(isWithheld(thrown) ? {} : old), error: toError(thrown) }));
    }
  }, url);

  const more = useAction(async () => {
    const cursor = kept?.list?.nextCursor ?? undefined;
    const older = await parseResponse(api.sessions.$get({ query: { ...query, cursor, limit: PAGE_SIZE } }));
    // A refresh may have replaced the rows meanwhile.
    keep((old) => (old?.list && old.list.nextCursor === cursor ? { ...old, list: appendOlder(old.list, older) } : old));
  });

  return { data: shown.current?.list, count: shown.current?.count, error: kept?.error, loading: !kept, reload, more };
}
