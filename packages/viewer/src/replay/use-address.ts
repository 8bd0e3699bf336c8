import { computed, effect, untracked } from '@preact/signals';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Address, ReplayQuery } from './address.ts';
import { locate } from './model/locate.ts';
import type { Player } from './model/player.ts';

/** Browsers limit how often a page may rewrite its address. */
const REST_MS = 200;

/**
 * Keeps the address a link to the step at the playhead, and follows a link to another step of the same session.
 * True while that step is not in the recording, to which it may yet come.
 */
export function useAddress(player: Player, address: Address): boolean {
  const [isAwaited, setAwaited] = useState(false);
  const placeOf = (): ReplayQuery => {
    const { chapter, step } = player.frame.value;
    return { turn: chapter.turn.traceId, step: step.id };
  };
  const isHere = ({ turn, step }: ReplayQuery): boolean => turn === placeOf().turn && step === placeOf().step;

  useLayoutEffect(() => {
    let reached = address.query.peek();
    return effect(() => {
      const [query, recording] = [address.query.value, player.recording.value];
      if (query === reached) return;
      const isMissing = query.step && !recording.byTraceId.get(query.turn ?? '')?.byStepId.has(query.step);
      setAwaited(Boolean(isMissing));
      if (isMissing) return;
      reached = query;
      untracked(() => isHere(query) || player.seek(locate(recording, query)));
    });
  }, [player]);

  useEffect(() => {
    const { pathname } = location;
    const rest = computed(() => !player.playing.value && JSON.stringify(placeOf()));
    return effect(() => {
      if (!rest.value) return;
      const left = address.query.peek();
      const timer = setTimeout(() => {
        const query = address.query.value;
        if (location.pathname === pathname && query === left && !isHere(query)) address.replace(placeOf());
      }, REST_MS);
      return () => clearTimeout(timer);
    });
  }, [player]);
  return isAwaited;
}
