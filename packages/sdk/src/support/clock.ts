const TICK_MS = 0.001;
const MAX_DRIFT_MS = 50;

let originMs = performance.timeOrigin;

/** The wall clock, finer than a millisecond. It follows the system's after a suspend or a correction. */
export function systemClock(): number {
  const elapsedMs = performance.now();
  const wallMs = Date.now();
  if (Math.abs(originMs + elapsedMs - wallMs) > MAX_DRIFT_MS) originMs = wallMs - elapsedMs;
  return originMs + elapsedMs;
}

/** Steps are ordered by time, so readings that would tie are set a microsecond apart. */
export function withoutTies(clock: () => number): () => number {
  let lastRead = 0;
  let lastGiven = 0;
  return () => {
    const read = clock();
    lastGiven = read >= lastRead && read < lastGiven + TICK_MS ? lastGiven + TICK_MS : read;
    lastRead = read;
    return lastGiven;
  };
}
