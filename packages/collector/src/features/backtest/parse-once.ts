import { FileError, type Policy, parsePolicy } from '@navlog/sdk/policy';
import { LRUCache } from 'lru-cache';
import { UserError } from '../../model/user-error.ts';
import { withinTime } from './within-time.ts';

const TIME_LIMIT_MS = 20_000;

const policies = new LRUCache<string, Policy>({
  max: 32,
  maxSize: 4_000_000,
  sizeCalculation: (_, source) => source.length + 1,
});

/** Every page of a back-test brings the same policies, which a thread compiles once. */
export function parseOnce(source: string): Policy {
  try {
    const policy =
      policies.get(source) ??
      withinTime(TIME_LIMIT_MS, 'The policy takes too long to read.', () => parsePolicy(source));
    policies.set(source, policy);
    return policy;
  } catch (error) {
    throw error instanceof FileError ? new UserError(error.message) : error;
  }
}
