/** `discard` deletes an incident, and with it the hold that keeps its session from retention. */
export const PERMISSIONS = ['ingest', 'dashboard', 'view', 'discard', 'approve', 'audit', 'admin'] as const;
export type Permission = (typeof PERMISSIONS)[number];

/** Who made a request. Where the collector is open the name is null, and so is the role of a caller with no credential. */
export interface Caller {
  name: string | null;
  role: string | null;
  permissions: readonly Permission[];
}

const ROLE_PERMISSIONS = {
  ingest: ['ingest'],
  dashboard: ['dashboard'],
  viewer: ['dashboard', 'view', 'discard'],
  approver: ['dashboard', 'view', 'discard', 'approve'],
  admin: PERMISSIONS,
} as const satisfies Record<string, readonly Permission[]>;

export type Role = keyof typeof ROLE_PERMISSIONS;
export const ROLES = Object.keys(ROLE_PERMISSIONS) as Role[];

/** A token's holder, or a person who signed in through the company. */
export interface Identity {
  name: string;
  role: Role;
}

/** Any program on an open collector's machine, the guarded agent included. It may not decide, erase or discard. */
export const ANONYMOUS: Caller = { name: null, role: null, permissions: ['ingest', 'dashboard', 'view', 'audit'] };

/** Whoever has the secret that an open collector printed at its start. */
export const RUN_OWNER: Caller = { name: null, role: 'admin', permissions: PERMISSIONS };

export const callerOf = ({ name, role }: Identity): Caller => ({ name, role, permissions: ROLE_PERMISSIONS[role] });
