import { useLayoutEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { preference } from '../ui/preferences.ts';
import { pageUrl } from '../ui/urls.ts';
import { useQuery } from '../ui/use-query.ts';
import { isReversed, useZone } from '../ui/zoned-period.ts';

const PRESETS = ['7d', 'today', '30d', '90d'] as const;
const lastPreset = preference('dashboard-period', PRESETS);

/** Either `period`, or else `from` and `to`, of which one may be missing. */
interface Bounds {
  period: string | undefined;
  from: string | undefined;
  to: string | undefined;
  tz: string;
}

/** The period and zone in the address, else the last period chosen and the browser's zone. A reversed range is put in order. */
export function usePeriod(): [bounds: Bounds, choose: (period: string) => void] {
  const [query, setQuery] = useQuery();
  const tz = useZone();
  const ends = [query.from || undefined, query.to || undefined];
  const [from, to] = isReversed(query, tz) ? ends.toReversed() : ends;
  const period = from || to ? undefined : (query.period || lastPreset.value).split('..').sort().join('..');
  function choose(chosen: string): void {
    lastPreset.value = PRESETS.find((preset) => preset === chosen) ?? lastPreset.value;
    setQuery({ period: chosen, tz, from: null, to: null });
  }
  return [{ period, from, to, tz }, choose];
}

/** Writes what the page shows into the address, so that it means the same to whoever it is sent to, and to Back. */
export function useBoundsInAddress(bounds: Bounds): void {
  const [query, setQuery] = useQuery();
  const { path, url } = useLocation();
  useLayoutEffect(() => {
    // A zone that does not exist stays, for the notice that names it.
    const wanted = { ...bounds, tz: query.tz || bounds.tz };
    const isThere = Object.entries(wanted).every(([name, value]) => query[name] === value);
    // The page lingers while the next one loads.
    if (!isThere && path === pageUrl('dashboard')) setQuery(wanted, { replace: true });
  }, [url]);
}
