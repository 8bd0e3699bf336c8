import type { Role, Seat } from '../../../host/caller.ts';
import type { Redactor } from '../../../pipeline/redact/redactor.ts';
import { storedArea } from '../area.ts';
import type { Members, OidcConfig } from '../config.ts';

export type Claims = Record<string, unknown>;

const WIDEST_FIRST = ['admin', 'approver', 'publisher', 'viewer', 'dashboard'] as const;

/** By a path such as `resource_access.navlog.roles`, in which a name may have dots of its own. */
function valuesAt(value: unknown, path: string): unknown[] {
  if (typeof value !== 'object' || value === null) return [];
  if (Object.hasOwn(value, path)) return [(value as Claims)[path]].flat();
  return Object.entries(value).flatMap(([name, inner]) =>
    path.startsWith(`${name}.`) ? valuesAt(inner, path.slice(name.length + 1)) : [],
  );
}

const hasAny = (claims: Claims, path: string, wanted: unknown[]): boolean =>
  valuesAt(claims, path).some((item) => wanted.includes(item));

function hasEmail({ email, email_verified: verified }: Claims, patterns: string[]): boolean {
  // Many providers let people type in any address. A few send the flag as text.
  if (typeof email !== 'string' || (verified !== true && verified !== 'true')) return false;
  // Only ASCII: toLowerCase would turn the Kelvin sign into someone else's k.
  const address = email.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return patterns.some((pattern) =>
    pattern.startsWith('*') ? address.endsWith(pattern.slice(1)) : address === pattern,
  );
}

function isMember(claims: Claims, members: Members): boolean {
  return (
    hasAny(claims, 'groups', members.groups) ||
    hasEmail(claims, members.emails) ||
    Object.entries(members.claims).some(([name, wanted]) => hasAny(claims, name, wanted))
  );
}

const entriesOf = (roles: OidcConfig['roles']): (Members & { role: Role })[] =>
  WIDEST_FIRST.flatMap((role) => [roles[role] ?? []].flat().map((members) => ({ ...members, role })));

/** Sets of claims are not merged, or one's flag could verify another's email. */
const earns = (claimSets: Claims[], members: Members): boolean => claimSets.some((claims) => isMember(claims, members));

/** A seat for each entry that the claims match, the widest role first. */
export function seatsOf(claimSets: Claims[], roles: OidcConfig['roles'], redactor: Redactor): Seat[] {
  return entriesOf(roles)
    .filter((entry) => earns(claimSets, entry))
    .map((entry) => ({ role: entry.role, area: storedArea(entry, redactor) }));
}

/** Whether a list of the person's groups might have earned them another seat. */
export const mayMissByGroups = (claimSets: Claims[], roles: OidcConfig['roles']): boolean =>
  entriesOf(roles).some((entry) => (entry.groups.length > 0 || entry.claims.groups) && !earns(claimSets, entry));
