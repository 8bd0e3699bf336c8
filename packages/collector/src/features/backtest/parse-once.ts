import { FileError, type Policy, parsePolicy } from '@navlog/sdk/policy';
import { LRUCache } from 'lru-cache';
import { UserError } from '../../model/user-error.ts';
import { readInTime } from './within-time.ts';
import { wordMistake } from './wording/word-mistake.ts';

const policies = new LRUCache<string, Policy>({
  max: 32,
  maxSize: 4_000_000,
  sizeCalculation: (_, source) => source.length + 1,
});

/** Every page of a back-test brings the same policies, which a thread compiles once. */
export function parseOnce(source: string): Policy {
  try {
    const policy = policies.get(source) ?? readInTime(() => parsePolicy(source));
    policies.set(source, policy);
    return policy;
  } catch (error) {
    throw error instanceof FileError ? new UserError(wordMistake(error)) : error;
  }
}

/** Undefined for a stored text that is no policy here, as when a newer SDK wrote it. */
export function parseStored(source: string): Policy | undefined {
  try {
    return parseOnce(source);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
