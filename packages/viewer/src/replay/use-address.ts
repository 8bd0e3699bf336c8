import { effect } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { pageUrl, replayUrl, zoneInAddress } from '../ui/urls.ts';
import { locate } from './model/locate.ts';
import type { Player } from './model/player.ts';

/** Browsers limit how often a page may rewrite its address. */
const REST_MS = 200;
const HAS_MARKER = /:[a-z0-9]{10}\]/;

/** Keeps the address a link to the step at the playhead, and follows a link to another step of the same session. */
export function useAddress(player: Player): void {
  const {
    query: { turn, step },
    route,
  } = useLocation();
  const inAddress = useRef(`${turn} ${step}`);

  useEffect(() => {
    if (inAddress.current === `${turn} ${step}`) return;
    inAddress.current = `${turn} ${step}`;
    player.seek(locate(player.recording.value, { turn, step }));
  }, [turn, step]);

  // A pasted address may name the session by a sensitive id, which is stored as a marker.
  useEffect(() => {
    const { sessionId } = player.frame.peek().chapter.turn;
    const isRespelled = HAS_MARKER.test(sessionId) && !HAS_MARKER.test(decodeURIComponent(location.pathname));
    if (isRespelled) route(replayUrl(sessionId, { tz: null }) + location.search, true);
  }, [player]);

  useEffect(() => {
    const { pathname } = location;
    return effect(() => {
      const frame = player.frame.value;
      const place = { turn: frame.chapter.turn.traceId, step: frame.step.id };
      if (player.playing.value) return;
      const timer = setTimeout(() => {
        if (location.pathname !== pathname || inAddress.current === `${place.turn} ${place.step}`) return;
        inAddress.current = `${place.turn} ${place.step}`;
        route(pageUrl(pathname, { tz: zoneInAddress(), ...place }), true);
      }, REST_MS);
      return () => clearTimeout(timer);
    });
  }, [player]);
}
