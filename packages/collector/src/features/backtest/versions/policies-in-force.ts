import type { Policy } from '@navlog/sdk/policy';
import type { Host } from '../../../host/host.ts';
import { storedId } from '../../../model/stored-id.ts';
import { parseStored } from '../parse-once.ts';
import { versionsWithin } from './read-versions.ts';
import { redactCondition } from './redact-condition.ts';

/** A policy that gave verdicts, from its stored text. */
export interface PolicyInForce {
  policy: Policy;
  /** A condition as that text would hold it, with markers for its sensitive values. */
  asStored(condition: string): string;
}

/** The policies that these version names stand for. A name that was given to two texts tells nothing, and is left out. */
export async function policiesInForce(
  { db, redactor, reach }: Host,
  versions: Iterable<string>,
): Promise<Map<string, PolicyInForce>> {
  const redacted = new Map<string, string>();
  function asStored(condition: string): string {
    const stored = redacted.get(condition) ?? redactCondition(condition, redactor);
    redacted.set(condition, stored);
    return stored;
  }
  const policies = new Map<string, PolicyInForce>();
  for (const version of versions) {
    const [only, other] = await versionsWithin(db.read, reach)
      .where('version', '=', storedId(version))
      .limit(2)
      .execute();
    const policy = only && !other && parseStored(only.source);
    if (policy) policies.set(version, { policy, asStored });
  }
  return policies;
}
