import type { Area, Reach } from '../model/reach.ts';

/** `discard` deletes an incident, and with it the hold that keeps its session from retention. */
export const PERMISSIONS = [
  'ingest',
  'dashboard',
  'view',
  'discard',
  'approve',
  'publish',
  'pause',
  'audit',
  'admin',
] as const;
export type Permission = (typeof PERMISSIONS)[number];

/** Who made a request. Where the collector is open the name is null, and so is the role of a caller with no credential. */
export interface Caller {
  name: string | null;
  role: string | null;
  permissions: readonly Permission[];
  /** Where each permission holds. One that is not here has no limit. */
  limits?: Partial<Record<Permission, Area[]>>;
}

const ROLE_PERMISSIONS = {
  ingest: ['ingest'],
  dashboard: ['dashboard'],
  viewer: ['dashboard', 'view', 'discard'],
  approver: ['dashboard', 'view', 'discard', 'approve'],
  publisher: ['dashboard', 'view', 'discard', 'publish', 'pause'],
  admin: PERMISSIONS,
} as const satisfies Record<string, readonly Permission[]>;

export type Role = keyof typeof ROLE_PERMISSIONS;
export const ROLES = Object.keys(ROLE_PERMISSIONS) as Role[];

/** A role, and where it holds if not everywhere. */
export interface Seat {
  role: Role;
  area?: Area | undefined;
}

/** A token's holder, or a person who signed in through the company. */
export interface Identity {
  name: string;
  /** The widest of its seats, for showing. */
  role: Role;
  /** By default that role, everywhere. */
  seats?: Seat[] | undefined;
}

/** Any program on an open collector's machine, the guarded agent included. It may not decide, erase, discard, publish or pause. */
export const ANONYMOUS: Caller = { name: null, role: null, permissions: ['ingest', 'dashboard', 'view', 'audit'] };

/** Whoever has the secret that an open collector printed at its start. */
export const RUN_OWNER: Caller = { name: null, role: 'admin', permissions: PERMISSIONS };

/** Each permission is limited by itself, so a wide seat that reads does not widen a narrow one that decides. */
export function callerOf({ name, role, seats = [{ role }] }: Identity): Caller {
  const permissions: Permission[] = [];
  const limits: Caller['limits'] = {};
  for (const permission of PERMISSIONS) {
    const giving = seats.filter((seat) => (ROLE_PERMISSIONS[seat.role] as readonly Permission[]).includes(permission));
    if (giving.length === 0) continue;
    permissions.push(permission);
    const areas = giving.flatMap(({ area }) => area ?? []);
    if (areas.length === giving.length) limits[permission] = areas;
  }
  return { name, role, permissions, ...(Object.keys(limits).length > 0 && { limits }) };
}

/** Where a caller has any one of these permissions. It is empty if that is nowhere. */
export function reachOf(caller: Caller | null, ...permissions: Permission[]): Reach {
  const held = permissions.filter((permission) => caller?.permissions.includes(permission));
  const limits = held.map((permission) => caller?.limits?.[permission]);
  return limits.includes(undefined) ? undefined : limits.flatMap((areas) => areas ?? []);
}
