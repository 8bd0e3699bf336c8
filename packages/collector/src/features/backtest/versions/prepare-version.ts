import { FileError, parsePolicy } from '@navlog/sdk/policy';
import type { Host } from '../../../host/host.ts';
import type { Grant } from '../api.ts';
import { readInTime } from '../within-time.ts';
import { redactSource } from './redact-source.ts';

export interface PreparedVersion {
  source: string;
  grants: Grant[];
}

function grantsOf(source: string): Grant[] {
  try {
    return parsePolicy(source).grants.map(({ role, tool, expiresAtMs, reason }) => ({
      role,
      tool,
      expiresAt: new Date(expiresAtMs).toISOString(),
      reason: reason ?? null,
    }));
  } catch (error) {
    // A newer SDK may know keys that this collector does not. Its text can still be shown and compared.
    if (error instanceof FileError) return [];
    throw error;
  }
}

/** A policy as it is stored. A large one takes a while, so this runs on a worker thread. */
export function prepareVersion({ redactor }: Pick<Host, 'redactor'>, original: string): PreparedVersion {
  return readInTime(() => {
    const source = redactSource(original, redactor).toWellFormed().replaceAll('\0', '\ufffd');
    return { source, grants: grantsOf(source) };
  });
}
