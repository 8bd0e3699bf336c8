import type { ClientResponse } from 'hono/client';
import { useEffect, useRef } from 'preact/hooks';
import { type AnswerOf, type Getter, useApi } from './use-api.ts';
import type { Load } from './use-load.ts';

const POLL_MS = 2000;

/** GETs a route again and again while the page is in view. A failure stays on show through the next try. */
export function usePolled<Args, Reply extends ClientResponse<unknown>>(
  get: Getter<Args, Reply>,
  args: NoInfer<Args>,
  pollMs: number | ((load: Load<AnswerOf<Reply>>) => number) = POLL_MS,
): Load<AnswerOf<Reply>> {
  const load = useApi(get, args);
  const asked = JSON.stringify(args);
  const last = useRef({ asked, error: load.error });
  if (!load.loading || last.current.asked !== asked) last.current = { asked, error: load.error };

  useEffect(() => {
    if (load.loading) return;
    const reloadIfSeen = (): void => {
      if (!document.hidden) load.reload();
    };
    const timer = setTimeout(reloadIfSeen, typeof pollMs === 'number' ? pollMs : pollMs(load));
    document.addEventListener('visibilitychange', reloadIfSeen);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', reloadIfSeen);
    };
  }, [load.loading, load.data, load.error]);
  return { ...load, error: last.current.error };
}
