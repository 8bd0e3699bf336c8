import type { ValueOrigin } from '@navlog/collector/api';
import { api } from '../ui/api.ts';
import type { InboxDetail, RequestOrigins } from '../ui/api-types.ts';
import { sourceAddress } from '../ui/origin-address.ts';
import type { OriginLink } from '../ui/origin-badge.tsx';
import { replayUrl } from '../ui/urls.ts';
import type { Load } from '../ui/use-load.ts';
import { usePolled } from '../ui/use-polled.ts';

/** Known origins are asked for again too, since another process may yet send an earlier turn. */
const POLL_MS = { awaited: 1000, known: 10_000 };

export interface LoadedOrigins extends Load<RequestOrigins> {
  /** The way to a value's source in the replay, if it has one. */
  linkTo(origin: ValueOrigin): OriginLink | undefined;
}

export function useRequestOrigins({ id, sessionId, traceId }: InboxDetail): LoadedOrigins {
  const load = usePolled(api.approvals[':id'].origins.$get, { param: { id } }, ({ data }) =>
    data?.stepId ? POLL_MS.known : POLL_MS.awaited,
  );
  const stepId = load.data?.stepId;
  return {
    ...load,
    linkTo(origin) {
      const at = stepId && sourceAddress(origin, { traceId, stepId });
      return at ? { href: replayUrl(sessionId, at) } : undefined;
    },
  };
}
