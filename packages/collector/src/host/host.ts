import type { Reach } from '../model/reach.ts';
import type { Redactor } from '../pipeline/redact/redactor.ts';
import type { Database } from '../store/database/database.ts';
import type { TraceStore } from '../store/trace-store.ts';
import type { Config } from './config.ts';
import type { Forgetter } from './forgetter.ts';
import type { HostKey } from './keyring.ts';
import type { Log } from './log.ts';
import type { SourceTally } from './source-tally.ts';

/**
 * What a feature is given wherever it runs: each thread, and each command, has its own. `Sections` are the parts of the
 * config that it reads, such as `{ alerts: AlertsConfig }`.
 */
export interface Host<Sections = unknown> {
  config: Config & Sections;
  /** For the features' own tables. */
  db: Database;
  traces: TraceStore;
  /** Set by `limitTo`, for a caller who is limited to some agents or environments. */
  reach?: Reach;
  key: HostKey;
  redactor: Redactor;
  log: Log;
  /** Who has sent what. A worker hands its own to the serving thread with each answer. */
  tally: SourceTally;
  /** Those of every feature. */
  forgetters: Forgetter[];
}
