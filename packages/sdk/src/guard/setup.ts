import type { ContentFilter } from '../export/filter-content.ts';
import type { Policy, Settings } from '../policy/policy.ts';
import type { GateSettings } from '../record/gate/gate.ts';
import type { CollectorClient } from './collector-client.ts';
import type { GuardOptions } from './options.ts';
import type { Outbox } from './outbox.ts';

/** What every part of one guard shares. */
export interface Setup {
  options: GuardOptions & GateSettings;
  policy: Policy;
  /** The policy's settings in this environment. */
  settings: Settings;
  /** The application's `capture` setting, which binds what the guard sends as it binds spans. */
  filter: ContentFilter | undefined;
  client: CollectorClient;
  outbox: Outbox;
}
