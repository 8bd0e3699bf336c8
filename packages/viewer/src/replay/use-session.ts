import { parseResponse } from 'hono/client';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { api } from '../ui/api.ts';
import type { SessionPage, Turn } from '../ui/api-types.ts';
import { useLive } from '../ui/use-live.ts';
import { toError } from '../ui/use-load.ts';
import { useRefresh } from '../ui/use-refresh.ts';

/** A turn that has gone silent becomes "killed" with no event to say so. */
const RECHECK_MS = 30_000;

export interface SessionLoad {
  turns: Turn[];
  /** Every page has arrived at least once. */
  complete: boolean;
  error: Error | undefined;
  refresh: () => void;
}

function isUnsettled({ status }: Turn): boolean {
  return status !== 'completed' && status !== 'failed';
}

/**
 * Loads a session page after page, and keeps it current. Turns are handed over early at pages 1, 16 and 256, and at the page
 * that holds `wantedTurn`. The id must not change while it is mounted.
 */
export function useSession(id: string, wantedTurn: string | undefined): SessionLoad {
  const [state, setState] = useState<{ pages: SessionPage[]; complete: boolean; error?: Error }>({
    pages: [],
    complete: false,
  });
  const latest = useRef(state);
  latest.current = state;

  const refresh = useRefresh(async (abort) => {
    const { pages: known, complete: wasComplete } = latest.current;
    // A page of finished turns has no news, unless it is the last one.
    const firstOpen = known.findIndex((page) => page.turns.some(isUnsettled));
    let pages = known.slice(0, firstOpen);
    try {
      for (let complete = false; !complete; ) {
        const cursor = pages.at(-1)?.nextCursor ?? undefined;
        const page = await parseResponse(
          api.sessions[':id'].$get({ param: { id }, query: { cursor } }, { init: { signal: abort } }),
        );
        pages = [...pages, page];
        complete = page.nextCursor === null;
        // Laying the session out anew for every page would take quadratic time.
        const isWanted =
          page.turns.some(({ traceId }) => traceId === wantedTurn) || Number.isInteger(Math.log2(pages.length) / 4);
        if (complete || (isWanted && !wasComplete)) setState({ pages, complete });
      }
    } catch (thrown) {
      setState((before) => ({ ...before, error: toError(thrown) }));
    }
  });

  // A late span can move a turn's start, and with it the turn from one page to another.
  const turns = useMemo(
    () => [...new Map(state.pages.flatMap((page) => page.turns).map((turn) => [turn.traceId, turn])).values()],
    [state.pages],
  );
  const isRunning = turns.some(({ status }) => status === 'running');

  useLive(({ sessionIds }) => {
    if (sessionIds === null || sessionIds.includes(turns[0]?.sessionId ?? id)) refresh();
  });
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(refresh, RECHECK_MS);
    return () => clearInterval(timer);
  }, [isRunning]);

  return { turns, complete: state.complete, error: state.error, refresh };
}
