import { hash, randomBytes } from 'node:crypto';

/** In hex, so that a double click selects all of it. */
export const newSecret = (): string => randomBytes(32).toString('hex');

/** What is stored in a secret's place. A fast hash is enough, since 256 random bits cannot be guessed. */
export const digestOf = (secret: string): string => hash('sha256', secret);

/**
 * The key of a token's or a sign-in's row. One with limits has a key that a collector which knows no limits never looks
 * for, so such a collector, still running during an upgrade, refuses it and does not let it in everywhere.
 */
export const rowKeyOf = (secret: string, isLimited: boolean): string =>
  (isLimited ? 'limited:' : '') + digestOf(secret);

export const rowKeysOf = (secret: string): string[] => [rowKeyOf(secret, false), rowKeyOf(secret, true)];
