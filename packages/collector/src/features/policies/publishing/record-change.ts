import { recordAudit } from '../../../host/audit.ts';
import type { Queries } from '../../../store/database/database.ts';
import { columnsOf, type Place } from '../place.ts';
import { policyTables } from '../tables.ts';
import type { Moved } from './next-state.ts';

interface Occasion {
  revision: number;
  actor: string;
  atMs: number;
  note: string | null;
  failedCases: number;
}

/** In the policy's history, and without its note in the audit log, which erasure does not reach. */
export async function recordChange(
  trx: Queries,
  place: Place,
  { kind, text, proposer }: Moved,
  occasion: Occasion,
): Promise<void> {
  const { revision, actor, atMs, note, failedCases } = occasion;
  const { agent, environment } = columnsOf(place);
  const [textId = null, version = null] = [text?.id, text?.version];
  await policyTables(trx)
    .insertInto('managed_changes')
    .values({
      agent,
      environment,
      revision,
      action: kind,
      text_id: textId,
      version,
      actor,
      proposer,
      note,
      at_ms: atMs,
    })
    .execute();
  const details = {
    agent,
    ...(environment && { environment }),
    revision,
    ...(version !== null && { version }),
    ...(proposer && { proposer }),
    ...(text && failedCases > 0 && { failedCases }),
  };
  await recordAudit(trx, { actor, action: `policy.${kind}`, details });
}
