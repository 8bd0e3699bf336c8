import { userInfo } from 'node:os';
import type { Queries } from '../store/database/database.ts';
import type { Caller } from './caller.ts';

export interface AuditEntry {
  actor: string;
  /** A thing and what was done to it, such as `approval.approved`, `export.html` or `token.revoked`. */
  action: string;
  /** The log is never erased, so these are counts, names and Navlog's own ids: no transcript, session id or user id. */
  details: Record<string, string | number>;
}

export const actorOf = (caller: Caller | null): string => caller?.name ?? 'local';

export function commandLineActor(): string {
  try {
    return `cli:${userInfo().username}`;
  } catch {
    // A container may run under a user id that has no name.
    return `cli:${process.getuid?.()}`;
  }
}

/** Call it in the transaction that does the deed, so that neither is stored without the other. */
export async function recordAudit(trx: Queries, { actor, action, details }: AuditEntry): Promise<void> {
  await trx
    .insertInto('audit_log')
    .values({ at_ms: Date.now(), actor, action, details: JSON.stringify(details) })
    .execute();
}
