import { types } from 'node:util';

export type MaybePromise<T> = T | Promise<T>;

/** Real promises only: calling `then` on another thenable, such as a query builder, could run its work twice. */
export function isPromise(value: unknown): value is Promise<unknown> {
  return typeof value === 'object' && types.isPromise(value);
}

/** Goes on at once with a plain value, and later with a promise. */
export function andThen<T, R>(value: MaybePromise<T>, next: (value: T) => MaybePromise<R>): MaybePromise<R> {
  return isPromise(value) ? (value as Promise<T>).then(next) : next(value);
}

/** `try` and `catch` for work that may or may not be asynchronous. An error is passed on unchanged. */
export function attempt<T, R>(
  work: () => MaybePromise<T>,
  onValue: (value: T) => MaybePromise<R>,
  onError: (error: unknown) => void,
): MaybePromise<R> {
  const fail = (error: unknown): never => {
    onError(error);
    throw error;
  };
  let result: MaybePromise<T>;
  try {
    result = work();
  } catch (error) {
    return fail(error);
  }
  return isPromise(result) ? (result as Promise<T>).then(onValue, fail) : onValue(result);
}

export function isAsyncFunction(fn: unknown): boolean {
  return Object.prototype.toString.call(fn) === '[object AsyncFunction]';
}

export function isAsyncGeneratorFunction(fn: unknown): boolean {
  return Object.prototype.toString.call(fn) === '[object AsyncGeneratorFunction]';
}

/** Gives work the manners of an `async` function: a promise always, and never a synchronous throw. */
export function promised<T>(work: () => MaybePromise<T>): Promise<T> {
  try {
    return Promise.resolve(work());
  } catch (error) {
    return Promise.reject(error);
  }
}
