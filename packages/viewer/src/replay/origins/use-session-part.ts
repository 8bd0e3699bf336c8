import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Load } from '../../ui/use-load.ts';
import { useReplay } from '../replay-context.ts';
import { sessionVersionOf } from '../source.ts';
import { useAtRest } from '../use-turn-part.ts';

/** Loads what depends on the whole session, and again when that grows. One load ends before the next begins, or a busy session would never show any. */
export function useSessionPart<Data>(key: string | null, fetch: (version: string) => Promise<Data>): Load<Data> {
  const { player } = useReplay();
  const recording = player.recording.value;
  const latest = useMemo(() => sessionVersionOf(recording), [recording]);
  const [asked, setAsked] = useState(latest);
  // The last pages of a session reach the player just after the render that asks.
  const load = useAtRest(key, () => fetch(sessionVersionOf(player.recording.peek())), asked);
  useEffect(() => {
    if (!load.loading) setAsked(latest);
  }, [latest, load.loading]);
  return load;
}
