const PATCHED = Symbol.for('navlog.patched');

export type Method<This, Args extends unknown[], Result> = (this: This, ...args: Args) => Result;

/** Replaces a method, once however often it is asked. Throws if there is no such method. */
export function patch<This, Args extends unknown[], Result>(
  owner: object | undefined,
  name: string,
  replace: (original: Method<This, Args, Result>) => Method<This, Args, Result>,
): void {
  const original: unknown = owner && Reflect.get(owner, name);
  if (!owner || typeof original !== 'function') throw new TypeError(`it has no ${name} method`);
  // The mark is on the owner, since another instrumentation may have wrapped the method in the meantime.
  const patched: Set<string> = Object.getOwnPropertyDescriptor(owner, PATCHED)?.value ?? new Set();
  if (patched.has(name)) return;
  const enumerable = Object.getOwnPropertyDescriptor(owner, name)?.enumerable ?? false;
  const value = replace(original as Method<This, Args, Result>);
  Object.defineProperty(owner, name, { value, enumerable, writable: true, configurable: true });
  Object.defineProperty(owner, PATCHED, { value: patched.add(name), configurable: true });
}

/** The prototype of the base class that first defines a method. */
export function definerOf(instance: unknown, method: string): object | undefined {
  let definer: object | undefined;
  for (let holder = instance; typeof holder === 'object' && holder !== null; holder = Object.getPrototypeOf(holder)) {
    if (Object.hasOwn(holder, method)) definer = holder;
  }
  return definer;
}

/** The object whose method an instance runs: itself, or the nearest of its prototypes that has one. */
export function holderOf(instance: unknown, method: string): object | undefined {
  if (typeof instance !== 'object' || instance === null) return undefined;
  return Object.hasOwn(instance, method) ? instance : holderOf(Object.getPrototypeOf(instance), method);
}

/** Follows a dotted path into a value of unknown shape. */
export function at(value: unknown, path: string): object | undefined {
  return path.split('.').reduce((holder, key) => holder && Reflect.get(holder, key), value as object | undefined);
}
