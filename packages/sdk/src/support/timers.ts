const MAX_DELAY_MS = 2 ** 31 - 1;

/** `setTimeout`, which would fire at once for a delay of more than 24 days. */
export function after(delayMs: number, act: () => void): NodeJS.Timeout {
  return setTimeout(act, Math.min(Math.max(delayMs, 0), MAX_DELAY_MS));
}

/** The promise's result or, if it takes too long, what `late` returns or throws. */
export function within<T>(limitMs: number, promise: PromiseLike<T>, late: () => T | PromiseLike<T>): Promise<T> {
  const expiry = Promise.withResolvers<void>();
  const timer = after(limitMs, expiry.resolve);
  return Promise.race([promise, expiry.promise.then(late)]).finally(() => clearTimeout(timer));
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}
