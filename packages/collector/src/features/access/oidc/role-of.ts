import type { Role } from '../../../host/caller.ts';
import type { Members, OidcConfig } from '../config.ts';

export type Claims = Record<string, unknown>;

const WIDEST_FIRST = ['admin', 'approver', 'viewer', 'dashboard'] as const;

const own = (value: unknown, key: string): unknown =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? (value as Claims)[key] : undefined;

/** A name is a claim's own, dots and all, or else a path such as `realm_access.roles`. */
function hasAny(claims: Claims, name: string, wanted: unknown[]): boolean {
  const value = own(claims, name) ?? name.split('.').reduce(own, claims);
  return [value].flat().some((item) => wanted.includes(item));
}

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

/** The widest role that any one set of claims earns. Sets are not merged, or one's flag could verify another's email. */
export function roleOf(claimSets: Claims[], roles: OidcConfig['roles']): Role | undefined {
  return WIDEST_FIRST.find((role) => {
    const members = roles[role];
    return members && claimSets.some((claims) => isMember(claims, members));
  });
}
