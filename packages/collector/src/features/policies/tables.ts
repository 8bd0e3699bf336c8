import type { FollowerReport } from '@navlog/sdk/protocol';
import { ownTables } from '../../host/own-tables.ts';
import type { KeptText } from './kept-text.ts';
import type { PlaceColumns } from './place.ts';
import type { ChangeKind } from './publishing/api.ts';

type PolicyTables = {
  /** What is in force, on trial and proposed for an agent in an environment. `state` is a JSON `SlotState`. */
  managed_policies: PlaceColumns & { revision: number; state: string; sealed_cases: string | null };
  /** Each text that was published there. No two texts of one agent have the same version. */
  managed_texts: PlaceColumns & KeptText & { id: string; version: string };
  managed_changes: PlaceColumns & {
    revision: number;
    action: ChangeKind;
    text_id: string | null;
    version: string | null;
    actor: string;
    proposer: string | null;
    note: string | null;
    at_ms: number;
  };
  /** Its text is the message for users, as JSON with one for each language. A `tool` of '' is the whole agent. */
  pauses: PlaceColumns &
    KeptText & {
      id: string;
      tool: string;
      reason: string;
      actor: string;
      started_ms: number;
      lifter: string | null;
      lifted_ms: number | null;
    };
  policy_followers: PlaceColumns & {
    id: string;
    kind: FollowerReport['kind'];
    version: string | null;
    trial_version: string | null;
    problem: string | null;
    /** JSON lists, as in its report. */
    pauses: string;
    other_agents: string;
    seen_ms: number;
  };
};

export type TextRow = PolicyTables['managed_texts'];
export type PauseRow = PolicyTables['pauses'];
export type FollowerRow = PolicyTables['policy_followers'];

export const policyTables = ownTables<PolicyTables>();
