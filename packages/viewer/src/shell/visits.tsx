import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { onForget } from '../ui/forget-seen.ts';
import { newVisit, type Visit, VisitContext } from '../ui/visit.ts';

const MAX_VISITS = 30;
const TAKING_OVER = ['wheel', 'touchstart', 'pointerdown', 'keydown'];

const visits = new Map<string, Visit>();
let current: { url: string; path: string; visit: Visit } | undefined;
/** The address from which a link led to the present page. A link to it is a way back, as the browser's own button is. */
let cameFrom: string | undefined;
let poppedUrl: string | undefined;

onForget(() => visits.clear());

// This runs before the router hears of it.
addEventListener('popstate', () => {
  poppedUrl = location.pathname + location.search;
});
// The browser would scroll before the page has its content. After a reload, it alone knows where to.
history.scrollRestoration = 'manual';
addEventListener('pageshow', () => {
  history.scrollRestoration = 'manual';
});
addEventListener('pagehide', () => {
  history.scrollRestoration = 'auto';
});

/** Called while the page that is being left still stands. */
function arrive(url: string, path: string, wasPush: boolean): { visit: Visit; isReturn: boolean } {
  const isLinkAway = wasPush && path !== current?.path;
  const isReturn = url === poppedUrl || (isLinkAway && url === cameFrom);
  if (current) current.visit.scrollY = scrollY;
  if (isLinkAway) cameFrom = current?.url;
  poppedUrl = undefined;
  const visit = (isReturn && visits.get(url)) || newVisit();
  // A page that rewrites its address, as a replay does at each step, must not push the others out.
  if (current && !wasPush && !isReturn) visits.delete(current.url);
  visits.delete(url);
  visits.set(url, visit);
  for (const old of [...visits.keys()].slice(0, -MAX_VISITS)) visits.delete(old);
  current = { url, path, visit };
  return { visit, isReturn };
}

/** Follows the page as it loads and grows, until it is long enough or the reader takes over. */
function scrollBackTo(top: number): () => void {
  const observer = new ResizeObserver(scroll);
  function stop(): void {
    observer.disconnect();
    for (const type of TAKING_OVER) removeEventListener(type, stop);
  }
  function scroll(): void {
    scrollTo(0, top);
    if (Math.abs(scrollY - top) < 1) stop();
  }
  observer.observe(document.body);
  for (const type of TAKING_OVER) addEventListener(type, stop, { passive: true });
  scroll();
  return stop;
}

/** Gives a page that is come back to its scroll position, and what it kept with `useKept`. */
export function Visits({ children }: { children: ComponentChildren }): JSX.Element {
  const { url, path, wasPush } = useLocation() as ReturnType<typeof useLocation> & { wasPush: boolean };
  const { visit, isReturn } = useMemo(() => arrive(url, path, wasPush), [url]);
  useLayoutEffect(() => (isReturn ? scrollBackTo(visit.scrollY) : undefined), [url]);
  return <VisitContext.Provider value={visit}>{children}</VisitContext.Provider>;
}
