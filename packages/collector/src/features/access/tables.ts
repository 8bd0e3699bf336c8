import type { Role } from '../../host/caller.ts';
import { ownTables } from '../../host/own-tables.ts';

type AccessTables = {
  /** A revoked token keeps its row, which is what keeps the collector closed after the last one. */
  access_tokens: {
    digest: string;
    name: string;
    role: Role;
    /** An `Area` as JSON, or null for no limit. */
    area: string | null;
    created_ms: number;
    revoked_ms: number | null;
  };
  /** The lasting name of each person who has signed in through the company, by the digest of issuer and subject. */
  people: { digest: string; name: string; name_key: string };
  /** Browsers that are signed in, by the digest of their cookie. Each rests on a token or on the OIDC role rules. */
  sign_ins: {
    digest: string;
    name: string;
    role: Role;
    /** `Seat`s as JSON. Null is the role, everywhere. */
    seats: string | null;
    token_digest: string | null;
    rules_digest: string | null;
    expires_ms: number;
  };
};

export type TokenRow = AccessTables['access_tokens'];

export const accessTables = ownTables<AccessTables>();
