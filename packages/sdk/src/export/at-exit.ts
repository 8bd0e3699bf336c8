import { safely } from '../warn.ts';
import { type LastRequest, sendBlocking } from './send-blocking.ts';

export const EXIT_PATIENCE_MS = 3_000;

/** Something that holds data for the collector. */
export interface Holder {
  /** Ends what can no longer go on. Every holder's runs before any `take`, since it may add to another. */
  windUp?(): void;
  /** All that the collector has not acknowledged. A request that was in flight is sent again, so it must be safe to repeat. */
  take(): Parcel[];
  /** Called with the sum of the counts that did not arrive, which may be 0. */
  reportLoss(count: number): void;
}

export interface Parcel {
  request: LastRequest;
  /** How many things it carries. */
  count: number;
}

const holders = new Set<Holder>();

/** Sends what a holder still has when the process ends, however it ends, until the returned function is called. */
export function sendAtExit(holder: Holder): () => void {
  if (holders.size === 0) process.on('exit', sendWhatIsLeft);
  holders.add(holder);
  return () => {
    if (holders.delete(holder) && holders.size === 0) process.off('exit', sendWhatIsLeft);
  };
}

/** Blocks, since after `process.exit()` or an uncaught error there is no event loop, and after a signal the agent must not go on. */
export function sendWhatIsLeft(): void {
  for (const holder of holders) safely('the last steps', () => holder.windUp?.());
  const loads = [...holders].map((holder) => ({
    holder,
    parcels: safely('the last steps', () => holder.take()) ?? [],
  }));
  const lanes = loads.map(({ parcels }) => parcels.map(({ request }) => request));
  const hasAny = lanes.some((lane) => lane.length > 0);
  const arrived = hasAny ? safely('the last steps', () => sendBlocking(lanes, EXIT_PATIENCE_MS)) : [];
  for (const [lane, { holder, parcels }] of loads.entries()) {
    holder.reportLoss(parcels.reduce((lost, { count }, index) => lost + (arrived?.[lane]?.[index] ? 0 : count), 0));
  }
}
