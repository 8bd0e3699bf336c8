import { hash, randomBytes } from 'node:crypto';

/** In hex, so that a double click selects all of it. */
export const newSecret = (): string => randomBytes(32).toString('hex');

/** What is stored in a secret's place. A fast hash is enough, since 256 random bits cannot be guessed. */
export const digestOf = (secret: string): string => hash('sha256', secret);
