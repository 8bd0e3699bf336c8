import type { Redactor } from '../pipeline/redact/redactor.ts';
import type { Database, Queries } from '../store/database/database.ts';
import type { HostKey } from './keyring.ts';

export interface ErasureTarget {
  /** Stored ids of the sessions being erased, and of their traces. They may be many: query them with `inBatches`. */
  sessionIds: string[];
  traceIds: string[];
  /** The stored id of the user being erased, if that is what was asked. */
  userId: string | null;
  /** Whether some stored text holds the value being erased, or its marker. Null unless a value was asked for. */
  holdsValue: ((text: string) => boolean) | null;
  /** The host's key, for rows that hold a keyed hash in place of an id. */
  key: HostKey;
}

/** Gives a stored text with more of it hidden. JSON stays JSON. */
export type Reword = (stored: string) => string;

export interface Redacting {
  db: Database;
  redactor: Redactor;
  key: HostKey;
}

/** How a feature's own tables take part in erasure, retention and later redaction. */
export interface Forgetter {
  /** What the rows are to a user, in the plural, such as `incidents`. */
  name: string;
  /** Counts the rows that belong to the target, and deletes them unless `dryRun`. */
  erase(trx: Queries, target: ErasureTarget, dryRun: boolean): Promise<number>;
  /** Names the managed policies that hold the value being erased, and that `erase` leaves since they are in use. */
  kept?(trx: Queries, target: ErasureTarget): Promise<string[]>;
  /** Removes a small batch of the content from before `cutoffMs`, and returns how many rows that was. */
  expire?(trx: Queries, cutoffMs: number): Promise<number>;
  /** Hides, in the rows of each of these sessions, what keys have given away in it. */
  hide?(trx: Queries, hiders: ReadonlyMap<string, Reword>): Promise<void>;
  /** Applies today's rules to every row, session and user ids included, beside running collectors. It is safe to repeat. */
  redact?(host: Redacting): Promise<void>;
}
