import { isWithin, type Owner } from '@navlog/collector/reach';
import { me } from './api.ts';
import type { Permission } from './api-types.ts';

// Like `can`, these only decide what to offer.

/** Whether the user has a permission only for some agents or environments. */
export const isLimited = (permission: Permission): boolean => me.value?.limits?.[permission] !== undefined;

export const reaches = (permission: Permission, owner: Owner): boolean =>
  isWithin(me.value?.limits?.[permission], owner);
