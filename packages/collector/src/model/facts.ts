import type { Outcome, RecordedApprovalOutcome, Risk, Stage, Stake } from '@navlog/sdk/conventions';
import type { Label } from './dimensions.ts';
import type { FindingKind, TurnStatus } from './turn.ts';

/** The money that a checked action would move. */
export interface ActionStake extends Stake {
  /** A 32-bit hash, which is the same for every try of one action in a session. */
  action: number;
}

/** One verdict. */
export interface CheckFacts {
  outcome: Outcome;
  enforced: boolean;
  rule: string | null;
  tool: string | null;
  risk: Risk | null;
  policyVersion: string | null;
  category: string | null;
  stage: Stage | null;
  /** `pending` for an enforced escalation that nobody is known to have decided. Null for other verdicts with no approval. */
  approval: RecordedApprovalOutcome | 'pending' | null;
  waitMs: number | null;
  stake: ActionStake | null;
  /** As in a verdict's step. */
  trial?: true;
}

export interface CallLabels {
  kind: 'model' | 'tool';
  name: string | null;
  currency: string | null;
  /** The amount is an estimate. Such calls are a group of their own. */
  estimated?: true;
}

/** A turn's calls to one model or tool that are priced in one currency, or, with a null currency, have no price. */
export interface CallFacts extends CallLabels {
  calls: number;
  amount: number;
  /** The response time of each call that was measured. Absent when none was. */
  timesMs?: number[];
}

/** What many turns have in common. */
export interface TurnLabels extends Record<Label, string | null> {
  /** As it is stored, `killed` only where the inbox saw the agent go: see `statusAt`. */
  status: TurnStatus;
  findings: FindingKind[];
}

/** What lists, statistics and alerts know of a turn. It holds no transcript, so it outlives retention. */
export interface TurnFacts extends TurnLabels {
  durationMs: number;
  /** Its duration without the waits for a person. Null when that is not known. */
  responseMs: number | null;
  inputTokens: number;
  outputTokens: number;
  /** A letter a step, as `SessionSummary.chain` describes. */
  chain: string;
  checks: CheckFacts[];
  calls: CallFacts[];
  /** Each is `key:value`. */
  tags: readonly string[];
  /** As in `Turn`. */
  countedIn?: string;
}

/** The rest of what a filter can ask about. */
export interface TurnDetails extends Pick<TurnFacts, 'checks' | 'calls' | 'tags'> {
  startedMs: number;
  user: string | null;
}

/** A turn's facts as they are read back, with its status as of now. */
export interface TurnSummary extends TurnFacts, TurnDetails {}

/** Whether all of a turn is there, so that its duration is final. */
export const hasEnded = (status: TurnStatus): boolean => status === 'completed' || status === 'failed';

/** The SDK reports a running turn every 30 seconds. */
const KILLED_AFTER_MS = 120_000;

/** A running turn that has been silent for too long was killed. */
export function statusAt(
  turn: { status: TurnStatus; durationMs: number },
  startedMs: number,
  nowMs: number,
): TurnStatus {
  return turn.status === 'running' && nowMs - startedMs - turn.durationMs > KILLED_AFTER_MS ? 'killed' : turn.status;
}

export function costByCurrency(calls: CallFacts[]): Map<string, number> {
  const costs = new Map<string, number>();
  for (const { currency, amount } of calls) {
    if (currency !== null) costs.set(currency, (costs.get(currency) ?? 0) + amount);
  }
  return costs;
}

/** The largest of a turn's costs, a little rounded up, since stored amounts are rounded and `minCost` is tested on those. */
export const topCost = ({ calls }: TurnFacts): number => Math.max(0, ...costByCurrency(calls).values()) * (1 + 1e-9);

/** A check as the dashboard counts it: a refusal that was not enforced is a would-block and nothing else. */
export function countedOutcome({
  outcome,
  enforced,
}: Pick<CheckFacts, 'outcome' | 'enforced'>): Outcome | 'would_block' {
  return enforced || outcome === 'allow' ? outcome : 'would_block';
}

export function countOutcomes(checks: CheckFacts[]): Record<Outcome | 'would_block', number> {
  const counts = { allow: 0, deny: 0, escalate: 0, would_block: 0 };
  for (const check of checks) counts[countedOutcome(check)]++;
  return counts;
}
