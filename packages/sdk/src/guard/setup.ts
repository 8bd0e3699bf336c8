import type { ContentFilter } from '../export/filter-content.ts';
import type { Policy, Settings } from '../policy/policy.ts';
import type { Tags } from '../record/steps/tags.ts';
import type { CollectorClient } from './collector-client.ts';
import type { Historian } from './history/historian.ts';
import type { GuardOptions } from './options.ts';
import type { Outbox } from './outbox.ts';

/** What `createGate` gets beside the user's own options, with the defaults filled in. */
export interface GateSettings {
  agent: string;
  environment: string | undefined;
  tags: Tags | undefined;
  /** The collector's address with its path prefix, and no trailing slash. */
  endpoint: string;
  token: string | undefined;
  /** Epoch milliseconds. */
  clock: () => number;
  /** Set when content capture is off or filtered. Spans pass it by themselves; text sent any other way must too. */
  filter: ContentFilter | undefined;
}

/** What every part of one guard shares. */
export interface Setup {
  options: GuardOptions & GateSettings;
  policy: Policy;
  /** The policy's settings in this environment. */
  settings: Settings;
  client: CollectorClient;
  outbox: Outbox;
  /** Undefined when no rule reads history. */
  history: Historian | undefined;
}
