import { DIMENSIONS, type DimensionKey } from '@navlog/collector/dimensions';
import { signal } from '@preact/signals';
import { parseResponse } from 'hono/client';
import { api } from '../ui/api.ts';
import type { Me, Permission } from '../ui/api-types.ts';

/** Known before any page or slot is drawn, except the sign-in slot. */
export const me = signal<Me | undefined>(undefined);

export async function readMe(): Promise<Me> {
  me.value = await parseResponse(api.me.$get());
  return me.value;
}

/** On an open collector, with no credential: reading works, and whatever else is tried asks for a sign-in. */
export const isAnonymous = (): boolean => me.value?.role === null;

/** Only decides what to offer. The collector enforces it. */
export function can(permission: Permission | undefined): boolean {
  return permission === undefined || (me.value?.permissions.includes(permission) ?? false);
}

/** Whether the user may see a dimension's values, and filter by it. */
export function maySee(key: DimensionKey): boolean {
  const { needs } = DIMENSIONS[key];
  return !needs || can(needs);
}
