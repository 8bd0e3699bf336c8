import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/**
 * The ref of a strip that scrolls sideways on a phone, whose chosen item stays in the middle. Items also move when a badge
 * or a font arrives, when the language changes and when the phone is turned.
 */
export function useInSight<Strip extends HTMLElement>(selector: string, chosen: unknown): RefObject<Strip | null> {
  const ref = useRef<Strip>(null);
  useEffect(() => {
    const strip = ref.current;
    if (!strip) return;
    const observer = new ResizeObserver(() => {
      const item = strip.querySelector(selector)?.getBoundingClientRect();
      const { left, width } = strip.getBoundingClientRect();
      if (item) strip.scrollBy({ left: item.left + item.width / 2 - (left + width / 2) });
    });
    for (const element of [strip, ...strip.children]) observer.observe(element);
    return () => observer.disconnect();
  }, [chosen]);
  return ref;
}
