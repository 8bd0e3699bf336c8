import type { Outcome } from '@navlog/sdk/conventions';
import type { ApprovalStep, Step, ToolStep, VerdictStep } from '../../../model/step.ts';
import type { TurnCheck } from '../traffic/recorded-checks.ts';

export type Answer = 'yes' | 'no' | 'maybe';

/** What becomes of a call. */
export interface Fate {
  /** It takes its share of the limits. */
  share: Answer;
  /** It runs without an error, and so is among the earlier calls of later checks. */
  done: Answer;
}

/** What really became of a call. */
export interface Course extends Fate {
  /** A call with no verdict counts as allowed. */
  outcome: Outcome;
  callId: string | null;
  /** The step in which it ran. */
  runId: string | undefined;
  /** When it went ahead, if it had to wait for a person. */
  releasedMs?: number | undefined;
  /** It did not run in its turn, and a later one may yet run it. */
  isOpen?: boolean;
}

export const REFUSED: Fate = { share: 'no', done: 'no' };

export const isDenial = (step: Step): step is VerdictStep =>
  step.kind === 'verdict' && step.enforced && step.outcome === 'deny' && step.callId !== null;

/** `steps` are those of the turn by their id, and `denials` by their call's id. */
export function courseOf(
  { step, verdict, facts }: TurnCheck,
  steps: ReadonlyMap<string | null, Step>,
  denials: ReadonlyMap<string | null, VerdictStep[]>,
): Course {
  const run = (verdict ? steps.get(verdict.toolStepId) : step) as ToolStep | undefined;
  const outcome = verdict?.outcome ?? 'allow';
  const isHeld = verdict?.enforced === true && outcome !== 'allow';
  const common = { outcome, callId: verdict?.callId ?? run?.callId ?? null, runId: run?.id };
  if (run) {
    const done = run.error === null && !run.running ? 'yes' : 'no';
    return { ...common, share: 'yes', done, releasedMs: isHeld ? Date.parse(run.startedAt) : undefined };
  }
  // A budget, a limit or another guard may stop a call after its verdict.
  if (denials.get(common.callId)?.some(({ startedAt }) => startedAt >= step.startedAt))
    return { ...common, ...REFUSED };
  // A guard keeps the share of a call that it let through, unless it learns that the call did not run.
  const unseen = facts.context.limits ? 'yes' : 'maybe';
  if (!isHeld) return { ...common, share: unseen, done: 'no', isOpen: true };
  const approval = steps.get(verdict.approvalStepId) as ApprovalStep | undefined;
  // A turn that resumes the call has its run.
  const mayHaveRun = approval && !approval.decidedIn && ['approved', 'unknown'].includes(approval.outcome);
  const isOpen = outcome === 'escalate' && approval?.outcome !== 'rejected' && approval?.outcome !== 'expired';
  const releasedMs = approval && Date.parse(approval.startedAt) + approval.durationMs;
  return { ...common, share: mayHaveRun ? 'maybe' : 'no', done: 'no', releasedMs, isOpen };
}

/** The fate of a call that gets one of these fates. */
export function eitherOf(fates: Fate[]): Fate {
  const common = (key: keyof Fate): Answer =>
    fates.every((fate) => fate[key] === fates[0]?.[key]) ? (fates[0]?.[key] ?? 'maybe') : 'maybe';
  return { share: common('share'), done: common('done') };
}

/** With the outcome that it really had, a call goes as it really went. Otherwise nobody knows what a person or the tool would do. */
export function fateUnder(outcome: Outcome, course: Course): Fate {
  if (outcome === course.outcome) return course;
  if (outcome === 'deny') return REFUSED;
  const done = course.runId === undefined ? 'maybe' : course.done;
  return outcome === 'allow' ? { share: 'yes', done } : eitherOf([{ share: 'yes', done }, REFUSED]);
}
