import type { ValueOrigin } from '@navlog/collector/api';
import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import type { StepPlace } from '../../ui/api-types.ts';
import { type Finder, Highlight } from '../../ui/highlight.ts';
import { type Load, useLoad } from '../../ui/use-load.ts';
import {
  type CallOrigins,
  callAt,
  findCall,
  frameAt,
  hasArguments,
  mayBeSource,
  placeOf,
  soughtOf,
  type Use,
} from '../model/origin-links.ts';
import { useReplay } from '../replay-context.ts';
import { sessionVersionOf } from '../source.ts';
import { useAtRest } from '../use-turn-part.ts';

/** An argument that the reader has followed to the step that gave it. */
export interface Arrival {
  call: StepPlace;
  path: string;
  /** Its data is null when the argument does not come from this step. */
  origin: Load<ValueOrigin | null>;
}

/** How the step at the playhead is tied to others. A load that does not apply to the step is undefined. */
export interface StepOrigins {
  /** Its data is null when the collector traced no such call. */
  call: Load<CallOrigins | null> | undefined;
  /** The path of an argument of this call that the reader has come to. */
  current: string | undefined;
  arrival: Arrival | undefined;
  uses: Load<Use[]> | undefined;
  finder: Load<Finder>;
}

const Context = createContext<StepOrigins | undefined>(undefined);

export const useStepOrigins = (): StepOrigins => useContext(Context) as StepOrigins;

const mapped = <From, To>(load: Load<From>, map: (data: From) => To): Load<To> => ({
  ...load,
  data: load.data === undefined ? undefined : map(load.data),
});

/** Loads them once for the step's pane and the timeline, and again whenever the session grows. */
export function StepOriginsProvider({ children }: { children: ComponentChildren }): JSX.Element {
  const { player, source, address } = useReplay();
  const [recording, frame] = [player.recording.value, player.frame.value];
  const version = useMemo(() => sessionVersionOf(recording), [recording]);
  const place = placeOf(frame);
  const { turn, step, callTurn, callStep, path = '' } = address.query.value;
  const isFollowed = turn === place.traceId && step === place.stepId && callTurn && callStep;
  const followed = isFollowed ? { traceId: callTurn, stepId: callStep } : undefined;
  const isCall = hasArguments(frame.step);
  const isAtCall = followed && (frameAt(recording, followed) === frame || !mayBeSource(frame.step));
  const sought = isAtCall ? undefined : followed;
  // Following a step forward reads the rest of the session, which is too much for each step of a playback.
  const isSource = mayBeSource(frame.step) && !player.playing.value;

  const own = useAtRest(isCall ? place.traceId : null, () => source.origins(place.traceId, version), version);
  const theirs = useAtRest(sought?.traceId ?? null, () => source.origins(callTurn as string, version), version);
  const uses = useAtRest(isSource ? JSON.stringify(place) : null, () => source.uses(place, version), version);

  const arrival = sought && {
    call: sought,
    path,
    origin: mapped(theirs, (origins) => {
      const values = findCall(origins, sought.stepId)?.values ?? [];
      return values.find((each) => each.path === path && frameAt(recording, each) === frame) ?? null;
    }),
  };
  const shown = arrival && arrival.origin.data !== null ? [arrival.origin.data ?? []].flat() : (uses.data ?? []);
  const values = shown.map(({ value }) => soughtOf(value));
  const finder = useLoad(values.length > 0 ? JSON.stringify(values) : null, async () =>
    (await import('./find-values.ts')).finderOf(values),
  );
  const call = isCall ? mapped(own, (origins) => callAt(frame, origins) ?? null) : undefined;
  const current = isAtCall ? path : undefined;
  return <Context value={{ call, current, arrival, uses: isSource ? uses : undefined, finder }}>{children}</Context>;
}

/** Around what a step gave: highlights the value that was followed here, or else all that later calls took. */
export function Given({ children }: { children: ComponentChildren }): JSX.Element {
  return <Highlight value={useStepOrigins().finder.data}>{children}</Highlight>;
}
