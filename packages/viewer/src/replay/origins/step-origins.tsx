import type { ValueOrigin } from '@navlog/collector/api';
import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { StepPlace } from '../../ui/api-types.ts';
import { type Finder, Highlight } from '../../ui/highlight.ts';
import type { Load } from '../../ui/use-load.ts';
import {
  type CallOrigins,
  callAt,
  findCall,
  frameAt,
  hasArguments,
  mayBeSource,
  placeOf,
  type Use,
  usesOf,
} from '../model/origin-links.ts';
import { useReplay } from '../replay-context.ts';
import { useFinder } from './use-finder.ts';
import { useSessionPart } from './use-session-part.ts';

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
  /** What is highlighted and linked: the argument that was followed here, or else all the uses. */
  taken: Omit<Use, 'tool'>[];
  finder: Load<Finder>;
}

const Context = createContext<StepOrigins | undefined>(undefined);

export const useStepOrigins = (): StepOrigins => useContext(Context) as StepOrigins;

const mapped = <From, To>(load: Load<From>, map: (data: From) => To): Load<To> => ({
  ...load,
  data: load.data === undefined ? undefined : map(load.data),
});

interface ProviderProps {
  /** More turns are on their way. */
  isLoading: boolean | undefined;
  children: ComponentChildren;
}

/** Loads them once for both the step's pane and the timeline. */
export function StepOriginsProvider({ isLoading, children }: ProviderProps): JSX.Element {
  const { player, source, address } = useReplay();
  const [recording, frame] = [player.recording.value, player.frame.value];
  const place = placeOf(frame);
  const { turn, step, callTurn, callStep, path = '' } = address.query.value;
  const isFollowed = turn === place.traceId && step === place.stepId && callTurn && callStep;
  const followed = isFollowed ? { traceId: callTurn, stepId: callStep } : undefined;
  const isCall = hasArguments(frame.step);
  const isAtCall = followed && (frameAt(recording, followed) === frame || !mayBeSource(frame.step));
  const sought = isAtCall ? undefined : followed;
  // Following a step forward needs the whole session's origins, which wait for its turns and for a playback to pause.
  const isSource = mayBeSource(frame.step) && !player.playing.value;

  const own = useSessionPart(isCall ? place.traceId : null, (version) => source.origins(place.traceId, version));
  const theirs = useSessionPart(sought?.traceId ?? null, (version) => source.origins(callTurn as string, version));
  const uses = useSessionPart(isSource && !isLoading ? JSON.stringify(place) : null, async (version) =>
    usesOf(place, player.recording.peek(), await source.sessionOrigins(version)),
  );

  const arrival = sought && {
    call: sought,
    path,
    origin: mapped(theirs, (origins) => {
      const values = findCall(origins, sought.stepId)?.values ?? [];
      return values.find((each) => each.path === path && frameAt(recording, each) === frame) ?? null;
    }),
  };
  const arrived = arrival?.origin.data ? [{ ...arrival.origin.data, ...arrival.call }] : [];
  const taken = arrival && arrival.origin.data !== null ? arrived : (uses.data ?? []);
  const finder = useFinder(taken);
  const call = isCall ? mapped(own, (origins) => callAt(frame, origins) ?? null) : undefined;
  const current = isAtCall ? path : undefined;
  return (
    <Context value={{ call, current, arrival, uses: isSource ? uses : undefined, taken, finder }}>{children}</Context>
  );
}

/** Around what a step gave: highlights what later calls took from it. */
export function Given({ children }: { children: ComponentChildren }): JSX.Element {
  return <Highlight value={useStepOrigins().finder.data}>{children}</Highlight>;
}
