import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { pageUrl, replayUrl, zoneInAddress } from '../ui/urls.ts';
import { type Address, createAddress } from './address.ts';

const HAS_MARKER = /:[a-z0-9]{10}\]/;

/** The address of the viewer's page for a session. */
export function usePageAddress(sessionId: string): Address {
  const { url, query, route } = useLocation();
  const [address] = useState(() =>
    createAddress(query, (place) => pageUrl(location.pathname, { tz: zoneInAddress(), ...place }), route),
  );
  useLayoutEffect(() => {
    if (address.urlOf(query) !== address.urlOf(address.query.peek())) address.query.value = query;
  }, [url]);

  // A pasted address may name the session by a sensitive id, which is stored as a marker.
  useEffect(() => {
    const isRespelled = HAS_MARKER.test(sessionId) && !HAS_MARKER.test(decodeURIComponent(location.pathname));
    if (isRespelled) route(replayUrl(sessionId, { tz: null }) + location.search, true);
  }, []);
  return address;
}
