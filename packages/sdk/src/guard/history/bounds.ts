/** How much history a process keeps. */
export const HISTORY_LIMITS = {
  sessionChars: 4_000_000,
  totalChars: 64_000_000,
  idleMs: 24 * 60 * 60_000,
  /** How many sessions are known to have been evicted. */
  forgotten: 200_000,
};

/** Why history is missing. Each ends "it needs the session's history, and …". */
export const GAPS = {
  large: 'it grew too large and was evicted from memory',
  evicted: 'it was evicted from memory',
  unseen: 'it goes on from a stored response that this process has not seen',
  elsewhere: 'a part of it passed through another gateway and is not in the request',
  unread: 'a part of it could not be read',
};
