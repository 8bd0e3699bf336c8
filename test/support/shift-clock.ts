/**
 * Moves this process's or page's `Date` by a fixed span. Time still passes, and timers are left alone. Returns what
 * undoes it. Its text is sent to the browser, so it may refer to nothing outside itself.
 */
export function shiftClock(shiftMs: number) {
  const RealDate = Date;
  const now = () => RealDate.now() + shiftMs;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
    get: (target, key) => (key === 'now' ? now : Reflect.get(target, key)),
  });
  return () => {
    globalThis.Date = RealDate;
  };
}

/** The shift that the test file has asked for, which its collectors and pages follow. */
export const askedShiftMs = () => Number(process.env.TEST_CLOCK_SHIFT_MS ?? 0);

/** Node's arguments for a process, and its threads, on that clock. */
export function clockFlags() {
  if (!askedShiftMs()) return [];
  return ['--import', `data:text/javascript,${encodeURIComponent(`(${shiftClock})(${askedShiftMs()})`)}`];
}

/** Sets the clock of this process, and of the collectors and pages that it goes on to start. */
export function setClock(nowMs: number) {
  process.env.TEST_CLOCK_SHIFT_MS = String(nowMs - Date.now());
  const undo = shiftClock(askedShiftMs());
  return () => {
    delete process.env.TEST_CLOCK_SHIFT_MS;
    undo();
  };
}
