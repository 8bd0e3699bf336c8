import type { Outcome, RecordedApprovalOutcome, Risk, Stage } from '@navlog/sdk/conventions';
import type { Step, VerdictStep } from './step.ts';
import type { FindingKind, Turn, TurnStatus } from './turn.ts';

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
}

/** A turn's calls to one model or tool that are priced in one currency, or, with a null currency, have no price. */
export interface CallFacts {
  kind: 'model' | 'tool';
  name: string | null;
  calls: number;
  currency: string | null;
  amount: number;
  /** The amount is an estimate. Such calls are a group of their own. */
  estimated?: true;
}

/** What lists, statistics and alerts know of a turn. It holds no transcript, so it outlives retention. */
export interface TurnFacts {
  agent: string | null;
  environment: string | null;
  taskType: string | null;
  /** Never `killed`: see `statusAt`. */
  status: TurnStatus;
  durationMs: number;
  inputTokens: number;
  outputTokens: number;
  /** A letter a step, as `SessionSummary.chain` describes. */
  chain: string;
  findings: FindingKind[];
  checks: CheckFacts[];
  calls: CallFacts[];
}

const MAX_LABEL_CHARS = 256;
const MAX_CHAIN_LETTERS = 40;
/** The SDK reports a running turn every 30 seconds. */
const KILLED_AFTER_MS = 120_000;

const label = (text: string | null): string | null =>
  text !== null && text.length > MAX_LABEL_CHARS ? `${text.slice(0, MAX_LABEL_CHARS).toWellFormed()}…` : text;

/** A running turn that has been silent for too long was killed. */
export function statusAt(
  turn: { status: TurnStatus; durationMs: number },
  startedMs: number,
  nowMs: number,
): TurnStatus {
  return turn.status === 'running' && nowMs - startedMs - turn.durationMs > KILLED_AFTER_MS ? 'killed' : turn.status;
}

function letterOf(step: Step): string {
  switch (step.kind) {
    case 'verdict':
      if (step.outcome === 'allow') return 'v';
      return step.enforced ? step.outcome.charAt(0) : 'w';
    case 'tool':
      return step.error === null ? 't' : 'x';
    case 'memory':
    case 'retrieval':
      return 't';
    case 'model':
      return 'p';
    case 'approval':
    case 'other':
      return '';
    default:
      return step.kind.charAt(0);
  }
}

function chainOf(steps: Step[]): string {
  const letters = steps.map(letterOf).join('').replace(/p+/g, 'p');
  return letters.length > MAX_CHAIN_LETTERS ? letters.slice(0, MAX_CHAIN_LETTERS - 1) + letters.slice(-1) : letters;
}

function checksOf(steps: Step[]): CheckFacts[] {
  const approvals = new Map(steps.filter((step) => step.kind === 'approval').map((step) => [step.id, step]));
  const checkOf = (verdict: VerdictStep): CheckFacts => {
    const approval = verdict.approvalStepId === null ? undefined : approvals.get(verdict.approvalStepId);
    return {
      outcome: verdict.outcome,
      enforced: verdict.enforced,
      rule: label(verdict.rule),
      tool: label(verdict.tool),
      risk: verdict.risk,
      policyVersion: label(verdict.policyVersion),
      category: label(verdict.category),
      stage: verdict.stage,
      approval: approval?.outcome ?? (verdict.outcome === 'escalate' && verdict.enforced ? 'pending' : null),
      waitMs: approval && approval.outcome !== 'pending' ? Math.round(approval.durationMs) : null,
    };
  };
  return steps.filter((step) => step.kind === 'verdict').map(checkOf);
}

function callsOf(steps: Step[]): CallFacts[] {
  const groups = new Map<string, CallFacts>();
  for (const step of steps) {
    if (step.kind !== 'model' && step.kind !== 'tool') continue;
    const name = label(step.kind === 'model' ? step.model : step.name);
    const currency = label(step.cost?.currency ?? null);
    const estimated = step.cost?.estimated;
    const key = `${step.kind} ${estimated} ${currency} ${name}`;
    const group = groups.get(key) ?? { kind: step.kind, name, calls: 0, currency, amount: 0 };
    if (estimated) group.estimated = true;
    group.calls++;
    group.amount += step.cost?.amount ?? 0;
    groups.set(key, group);
  }
  return [...groups.values()];
}

export function factsOf(turn: Turn): TurnFacts {
  return {
    agent: label(turn.agent),
    environment: label(turn.environment),
    taskType: label(turn.taskType),
    status: turn.status,
    durationMs: Math.round(turn.durationMs),
    inputTokens: turn.usage.inputTokens,
    outputTokens: turn.usage.outputTokens,
    chain: chainOf(turn.steps),
    findings: [...new Set(turn.findings.map(({ kind }) => kind))],
    checks: checksOf(turn.steps),
    calls: callsOf(turn.steps),
  };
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
