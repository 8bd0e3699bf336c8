import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useStepOrigins } from '../../origins/step-origins.tsx';

const TAKING_OVER = ['wheel', 'touchstart', 'pointerdown', 'keydown'];

/** Brings a followed value into sight, and the focus with it. It keeps at it while the step loads, until the reader takes over. */
export function useReveal(stepKey: string): RefObject<HTMLElement | null> {
  const pane = useRef<HTMLElement>(null);
  const { arrival, current } = useStepOrigins();
  useLayoutEffect(() => {
    const element = pane.current;
    if (!element || (!arrival && current === undefined)) return;
    const find = (selector: string): HTMLElement | null => element.querySelector(selector);
    function reveal(): void {
      const start = find(arrival ? '.arrival' : '.origin[aria-current="true"]');
      start?.focus({ preventScroll: true });
      ((arrival && find('.highlight')) ?? start)?.scrollIntoView({ block: 'center' });
    }
    const observer = new MutationObserver(reveal);
    function stop(): void {
      observer.disconnect();
      for (const type of TAKING_OVER) removeEventListener(type, stop, true);
    }
    observer.observe(element, { childList: true, subtree: true });
    for (const type of TAKING_OVER) addEventListener(type, stop, { passive: true, capture: true });
    reveal();
    return stop;
  }, [stepKey, arrival?.call.stepId, arrival?.path, current]);
  return pane;
}
