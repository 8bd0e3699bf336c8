import { parseJson } from '../../../pipeline/dialects/json.ts';
import type { Claims } from './seats-of.ts';

/** Keycloak's roles, which by default are in no other token. An access token's other claims are meant for an API. */
const ROLE_CLAIMS = ['realm_access', 'resource_access'];

export interface Expected {
  issuer: string;
  subject: string;
  clientId: string;
}

/**
 * The roles in an access token, or why they do not count. An opaque token, or one with none, gives no claims. Its signature
 * is not checked: like the ID token, it came straight from the token endpoint, over TLS (OpenID Connect Core, 3.1.3.7).
 */
export function rolesInAccessToken(token: string, expected: Expected): { claims: Claims } | { mismatch: string } {
  const parts = token.split('.');
  const payload = parts.length === 3 ? parseJson(Buffer.from(parts[1] ?? '', 'base64url').toString()) : undefined;
  const all = Object(payload) as Claims;
  const roles = Object.entries(all).filter(([name]) => ROLE_CLAIMS.includes(name));
  if (roles.length === 0) return { claims: {} };
  // Its audience is the API that it is for, such as "account", so the client is in another claim.
  const checks = {
    iss: all.iss === expected.issuer,
    sub: all.sub === expected.subject,
    azp: (all.azp ?? all.client_id) === expected.clientId,
  };
  const [mismatch] = Object.entries(checks).find(([, isMet]) => !isMet) ?? [];
  return mismatch ? { mismatch } : { claims: Object.fromEntries(roles) };
}
