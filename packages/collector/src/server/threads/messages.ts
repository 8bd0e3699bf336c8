import type { Config } from '../../host/config.ts';
import type { Keyring } from '../../host/keyring.ts';
import type { Reach } from '../../model/reach.ts';
import type { UserError } from '../../model/user-error.ts';

export interface WorkerSetup {
  config: Config;
  ring: Keyring;
  lockMemory: SharedArrayBuffer;
}

/** A worker answers once when it is ready, and then once for each job. Null asks it to end. */
export type WorkerRequest = { name: string; input: unknown; within?: Reach } | null;
export type WorkerAnswer =
  | { result: unknown }
  | { refusal: Pick<UserError, 'wording' | 'status'> }
  | { error: { message: string; code?: string } };
