export const PERMISSIONS = ['ingest', 'dashboard', 'view', 'approve', 'admin'] as const;
export type Permission = (typeof PERMISSIONS)[number];

/** Who made a request. Name and role are null where the collector is open. */
export interface Caller {
  name: string | null;
  role: string | null;
  permissions: readonly Permission[];
}

const ROLE_PERMISSIONS = {
  ingest: ['ingest'],
  dashboard: ['dashboard'],
  viewer: ['dashboard', 'view'],
  approver: ['dashboard', 'view', 'approve'],
  admin: PERMISSIONS,
} as const satisfies Record<string, readonly Permission[]>;

export type Role = keyof typeof ROLE_PERMISSIONS;
export const ROLES = Object.keys(ROLE_PERMISSIONS) as Role[];

/** A token's holder, or a person who signed in through the company. */
export interface Identity {
  name: string;
  role: Role;
}

export const OPEN_CALLER: Caller = { name: null, role: null, permissions: PERMISSIONS };

export const callerOf = ({ name, role }: Identity): Caller => ({ name, role, permissions: ROLE_PERMISSIONS[role] });
