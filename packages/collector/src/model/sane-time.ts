/** Anything earlier comes from a clock that was never set. */
export const EARLIEST_SANE_MS = Date.UTC(2000, 0);
