import { DIMENSIONS, type DimensionKey } from '@navlog/collector/dimensions';
import { me } from '../ui/api.ts';
import type { Permission } from '../ui/api-types.ts';

export { me, readMe } from '../ui/api.ts';

/** On an open collector, with no credential: reading works, and whatever else is tried asks for a sign-in. */
export const isAnonymous = (): boolean => me.value?.role === null;

/** Only decides what to offer. The collector enforces it. */
export function can(permission: Permission | undefined): boolean {
  return permission === undefined || (me.value?.permissions.includes(permission) ?? false);
}

/** The same for a write, which the anonymous person may try, and is then asked to sign in. */
export const isOffered = (permission: Permission): boolean => can(permission) || isAnonymous();

/** Whether the user may see a dimension's values, and filter by it. */
export function maySee(key: DimensionKey): boolean {
  const { needs } = DIMENSIONS[key];
  return !needs || can(needs);
}
