import { parseResponse } from 'hono/client';
import { useState } from 'preact/hooks';
import { api } from '../ui/api.ts';
import type { SessionCount, SessionList, SessionQuery } from '../ui/api-types.ts';
import { type Action, useAction } from '../ui/use-api.ts';
import { type Load, toError } from '../ui/use-load.ts';
import { useRefresh } from '../ui/use-refresh.ts';
import { appendOlder, mergeNewest } from './merge-newest.ts';

const PAGE_SIZE = 50;

export interface SessionListLoad extends Load<SessionList> {
  /** Undefined for a search, whose matches are not counted. */
  count: SessionCount | undefined;
  more: Action<[]>;
}

/** The sessions that meet a query. `reload` brings in new ones and keeps the pages already loaded. */
export function useSessionList(query: SessionQuery): SessionListLoad {
  const key = JSON.stringify(query);
  const [state, setState] = useState<{ key: string; list?: SessionList; count?: SessionCount; error?: Error }>();

  const reload = useRefresh(async (abort) => {
    const options = { init: { signal: abort } };
    try {
      const [fresh, count] = await Promise.all([
        parseResponse(api.sessions.$get({ query: { ...query, limit: PAGE_SIZE } }, options)),
        // The list is of use without its count.
        query.q ? undefined : parseResponse(api['session-count'].$get({ query }, options)).catch(() => undefined),
      ]);
      if (abort.aborted) return;
      setState((old) => ({ key, count, list: mergeNewest(old?.key === key ? old.list : undefined, fresh) }));
    } catch (thrown) {
      if (!abort.aborted) setState((old) => ({ ...(old?.key === key ? old : { key }), error: toError(thrown) }));
    }
  }, key);

  const more = useAction(async () => {
    const cursor = state?.list?.nextCursor ?? undefined;
    const older = await parseResponse(api.sessions.$get({ query: { ...query, cursor, limit: PAGE_SIZE } }));
    setState((old) =>
      old?.key === key && old.list && old.list.nextCursor === cursor
        ? { ...old, list: appendOlder(old.list, older) }
        : old,
    );
  });

  const loading = state?.key !== key;
  return { data: state?.list, count: state?.count, error: loading ? undefined : state.error, loading, reload, more };
}
