import type { ContentFilter } from '../export/filter-content.ts';
import type { Policy, Settings } from '../policy/policy.ts';
import type { FollowerReport } from '../policy/protocol.ts';
import type { PriceBook } from '../pricing/index.ts';
import type { Tags } from '../record/steps/tags.ts';
import type { CollectorClient } from './collector-client.ts';
import type { Halt } from './halts.ts';
import type { Historian } from './history/historian.ts';
import type { GuardOptions } from './options.ts';
import type { Outbox } from './outbox.ts';

/** What `createGate` gets beside the user's own options, with the defaults filled in. */
export interface GateSettings {
  kind: FollowerReport['kind'];
  agent: string;
  environment: string | undefined;
  tags: Tags | undefined;
  /** The collector's address with its path prefix, and no trailing slash. */
  endpoint: string;
  token: string | undefined;
  policyCache: string | undefined;
  /** Epoch milliseconds. */
  clock: () => number;
  /** Set when content capture is off or filtered. Spans pass it by themselves; text sent any other way must too. */
  filter: ContentFilter | undefined;
}

/** What a guard is to enforce. With no policy, its halts refuse everything. */
export interface Rules {
  policy: Policy | undefined;
  trial: Policy | undefined;
  halts: readonly Halt[];
}

/** What every part of one guard shares, as it stood at one time. */
export interface Setup {
  options: GuardOptions & GateSettings;
  policy: Policy;
  /** The policy's settings in this environment. */
  settings: Settings;
  client: CollectorClient;
  outbox: Outbox;
  /** Undefined when no rule can come to read history. */
  history: Historian | undefined;
  prices: PriceBook | undefined;
  halts: readonly Halt[];
  trial: { policy: Policy; settings: Settings } | undefined;
  /** The trial's checks that have yet to end. */
  trying: Set<Promise<unknown>>;
  /** Another setup, once the collector has sent a change. */
  latest(): Setup;
}
