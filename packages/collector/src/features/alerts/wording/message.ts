import type { TurnFilter } from '../../../model/filter.ts';
import type { Wording } from '../../../model/wording.ts';
import type { AtStake, PeriodFigures } from '../../dashboard/api.ts';
import type { Alert, Reading, RuleSummary } from '../api.ts';

/** `untrusted`: only an untrusted source gave a value. `invented`: an id has no origin. */
export const DOUBTS = ['untrusted', 'invented'] as const;
export type Doubt = (typeof DOUBTS)[number];

/** Names only: an announcement holds no transcript and no arguments. */
export interface ApprovalNotice {
  id: string;
  agent: string | null;
  tool: string | null;
  rule: string | null;
  risk: string | null;
  expiresMs: number;
  /** About its arguments. Absent until their origins are known. */
  doubts?: Doubt[];
}

interface AlertNotice {
  id: number;
  rule: RuleSummary;
  /** Null when the rule is gone. */
  reading: Reading | null;
  filter: TurnFilter;
  firedMs: number;
}

/** Counts, and the names of rules and agents. */
export interface DigestNotice {
  kind: 'digest';
  id: string;
  name: Wording | null;
  text: Wording;
  firstDay: string;
  lastDay: string;
  tz: string;
  filter: TurnFilter;
  /** `previous` is null where there is no fair comparison. */
  figures: { current: PeriodFigures; previous: PeriodFigures | null; atStake: AtStake };
}

export type QueuedMessage =
  | DigestNotice
  | (AlertNotice & { kind: 'alert.firing' })
  | (AlertNotice & { kind: 'alert.resolved'; resolution: NonNullable<Alert['resolution']> })
  | (ApprovalNotice & { kind: 'approval.requested' });

/** What there is to say. Language, link and format are settled when it is sent. */
export type Message = QueuedMessage | { kind: 'test' };
