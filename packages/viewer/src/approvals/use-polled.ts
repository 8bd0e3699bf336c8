import type { ClientResponse } from 'hono/client';
import { useEffect, useRef } from 'preact/hooks';
import { type AnswerOf, type Getter, keyOf, useApi } from '../ui/use-api.ts';
import type { Load } from '../ui/use-load.ts';

const POLL_MS = 2000;

/**
 * GETs a route again and again while the page is in view. After a failure the last answer stays, beside the error, so
 * that a phone which loses its signal for a moment does not lose a half-written comment.
 */
export function usePolled<Args, Reply extends ClientResponse<unknown>>(
  get: Getter<Args, Reply>,
  args: NoInfer<Args>,
  pollMs: number = POLL_MS,
): Load<AnswerOf<Reply>> {
  const load = useApi(get, args);
  const key = keyOf(args);
  const last = useRef<{ key: string; data?: AnswerOf<Reply>; error?: Error }>({ key });
  if (last.current.key !== key) last.current = { key };
  if (!load.loading) last.current = { key, data: load.data ?? last.current.data, error: load.error };

  useEffect(() => {
    if (load.loading) return;
    const reloadIfSeen = (): void => {
      if (!document.hidden) load.reload();
    };
    const timer = setTimeout(reloadIfSeen, pollMs);
    document.addEventListener('visibilitychange', reloadIfSeen);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', reloadIfSeen);
    };
  }, [load.loading, load.data, load.error]);
  return { ...load, data: last.current.data, error: last.current.error };
}
