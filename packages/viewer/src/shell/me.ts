import { DIMENSIONS, type DimensionKey } from '@navlog/collector/dimensions';
import { signal } from '@preact/signals';
import type { Me, Permission } from '../ui/api-types.ts';

/** Known before any page or slot is drawn, except the sign-in slot. */
export const me = signal<Me | undefined>(undefined);

/** Only decides what to offer. The collector enforces it. */
export function can(permission: Permission | undefined): boolean {
  return permission === undefined || (me.value?.permissions.includes(permission) ?? false);
}

/** Whether the user may see a dimension's values, and filter by it. */
export function maySee(key: DimensionKey): boolean {
  const { needs } = DIMENSIONS[key];
  return !needs || can(needs);
}
