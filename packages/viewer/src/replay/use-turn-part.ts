import type { Turn } from '../ui/api-types.ts';
import { type Load, useLoad } from '../ui/use-load.ts';
import { useReplay } from './replay-context.ts';
import { versionOf } from './source.ts';

/** Nothing is fetched for a step that the playhead leaves within this time, or passes during a drag. */
const SETTLE_MS = 60;

/** Like `useLoad`, once the playhead has rested. */
export function useAtRest<Data>(key: string | null, fetch: () => Promise<Data>, version?: string): Load<Data> {
  const { player } = useReplay();
  return useLoad(
    key,
    async (abort) => {
      do {
        await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
        abort.throwIfAborted();
      } while (player.isHeld.value);
      return fetch();
    },
    version,
  );
}

/** Loads a part of a turn from the source. `part` tells parts of one turn apart. No turn loads nothing. */
export function useTurnPart<Part>(turn: Turn | undefined, fetch: (turn: Turn) => Promise<Part>, part = ''): Load<Part> {
  return useAtRest(turn ? `${turn.traceId} ${part}` : null, () => fetch(turn as Turn), turn && versionOf(turn));
}
