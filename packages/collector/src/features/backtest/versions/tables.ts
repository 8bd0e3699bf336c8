import { ownTables } from '../../../host/own-tables.ts';

type VersionTables = {
  /** One row for each version name and text that a guard has loaded. */
  policy_versions: {
    id: string;
    version: string;
    /** Whether redaction changed the source. */
    redacted: number;
    /** JSON `Grant[]`, so that a list parses no policy. */
    grants: string;
    source: string;
  };
  /** Who loaded it and when. An agent or environment that has no name is ''. */
  policy_uses: { policy_id: string; agent: string; environment: string; first_ms: number; last_ms: number };
};

export const versionTables = ownTables<VersionTables>();
