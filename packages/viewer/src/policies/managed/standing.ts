import { parseResponse } from 'hono/client';
import { useEffect } from 'preact/hooks';
import { me } from '../../shell/me.ts';
import { api } from '../../ui/api.ts';
import type { ManagedPolicy, ManagedText } from '../../ui/api-types.ts';
import { type Load, useLoad } from '../../ui/use-load.ts';
import { usePolled } from '../../ui/use-polled.ts';
import type { Place } from '../place.tsx';

/** A managed policy at one revision, with the text that was in force at that revision, its own or inherited. */
export interface Standing {
  policy: ManagedPolicy;
  inForce: ManagedText | undefined;
}

export const queryOf = ({ agent, environment }: Place): { agent: string; environment?: string } => ({
  agent,
  environment: environment ?? undefined,
});

export const readText = (id: string, signal?: AbortSignal): Promise<ManagedText> =>
  parseResponse(api['managed-policy'].texts[':id'].$get({ param: { id } }, { init: { signal } }));

export async function withText(policy: ManagedPolicy, signal?: AbortSignal): Promise<Standing> {
  const id = (policy.enforced ?? policy.inherited)?.id;
  return { policy, inForce: id === undefined ? undefined : await readText(id, signal) };
}

/** Kept fresh. The text is read only when something has changed, and the two change on the page together. */
export function useStanding(place: Place): Load<Standing> {
  const polled = usePolled(api['managed-policy'].$get, { query: queryOf(place) });
  const { data: policy } = polled;
  const joined = useLoad(
    policy ? 'standing' : null,
    (signal) => withText(policy as ManagedPolicy, signal),
    JSON.stringify(policy),
  );
  // Signing in brings the exact text and the cases.
  useEffect(() => {
    if (policy) polled.reload();
  }, [me.value?.role]);
  useEffect(() => {
    if (joined.error) joined.reload();
  }, [policy]);
  return { ...joined, error: polled.error ?? joined.error, reload: polled.reload };
}

/** One published text. It is read again when the person may see more of it. */
export function useText(id: string | undefined, { mayPublish }: ManagedPolicy): Load<ManagedText> {
  return useLoad(id ?? null, (signal) => readText(id ?? '', signal), String(mayPublish));
}
