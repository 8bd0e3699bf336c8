import type { Turn } from '../ui/api-types.ts';
import { type Load, useLoad } from '../ui/use-load.ts';
import { useReplay } from './replay-context.ts';
import { versionOf } from './source.ts';

/** Nothing is fetched for a step that the playhead leaves within this time, or passes during a drag. */
const SETTLE_MS = 60;

/** Loads from the source once the playhead has rested. `part` tells parts of one turn apart. No turn loads nothing. */
export function useTurnPart<Part>(turn: Turn | undefined, fetch: (turn: Turn) => Promise<Part>, part = ''): Load<Part> {
  const { player } = useReplay();
  return useLoad(
    turn ? `${turn.traceId} ${part}` : null,
    async (abort) => {
      do {
        await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
        abort.throwIfAborted();
      } while (player.dragIndex.value !== undefined);
      return fetch(turn as Turn);
    },
    turn && versionOf(turn),
  );
}
