const WATCHED = Symbol.for('navlog.watched');

/** The same for every copy of the SDK in a process. */
export function isWatched(value: unknown): boolean {
  return Reflect.get(Object(value), WATCHED) === true;
}

/** Stands in for the target, with all of its properties. */
export function watched<Target extends object>(
  target: Target,
  { apply, get = Reflect.get }: ProxyHandler<Target>,
): Target {
  return new Proxy(target, { apply, get: (_, key, self) => key === WATCHED || get(target, key, self) });
}
