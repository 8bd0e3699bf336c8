import type { Turn } from '../ui/api-types.ts';
import { type Load, useLoad } from '../ui/use-load.ts';
import { useReplay } from './replay-context.ts';
import { versionOf } from './source.ts';

/** Nothing is fetched for a step that the playhead leaves within this time, or passes during a drag. */
const SETTLE_MS = 60;

/** Loads from the source once the playhead has rested. An undefined turn loads nothing. */
export function useTurnPart<Part>(turn: Turn | undefined, fetch: (turn: Turn) => Promise<Part>): Load<Part> {
  const { player } = useReplay();
  return useLoad(
    turn?.traceId ?? null,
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

export function useWholeTurn(turn: Turn | undefined, withMessages: boolean): Load<Turn> {
  const { source } = useReplay();
  return useTurnPart(turn, (wanted) => source.wholeTurn(wanted, withMessages));
}
