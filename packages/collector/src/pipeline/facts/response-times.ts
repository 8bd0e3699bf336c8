// How long a turn and each of its calls took, without the time spent waiting for a person.
import { hasEnded } from '../../model/facts.ts';
import type { ApprovalStep, ModelStep, Step, ToolStep, VerdictStep } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';

type Call = ModelStep | ToolStep;

interface Stretch<Of = unknown> {
  step: Of;
  fromMs: number;
  toMs: number;
}

/** Each is whole milliseconds, or null when it was not measured. */
export interface ResponseTimes {
  turnMs: number | null;
  callMs(call: Call): number | null;
}

/** A decision this near to a turn's start was made before it: the turn resumes with the answer. */
const RESUME_MS = 100;
/** Of a call and a wait. They grow by the square, and a thousand calls that all wait at once reach this. */
const MAX_OVERLAPS = 1_000_000;

/** A span of no length was written down afterwards, and not timed. */
const measured = (ms: number): number | null => (ms > 0 ? Math.max(1, Math.round(ms)) : null);
const byStart = (a: Stretch, b: Stretch): number => a.fromMs - b.fromMs;
const depthOf = (step: Step): number => step.subAgent?.depth ?? 0;
const intercepts = (step: Step): step is VerdictStep =>
  step.kind === 'verdict' && step.enforced && step.outcome !== 'allow' && step.stage !== 'output';

function stretchOf<Of extends Step | Turn>(step: Of): Stretch<Of> {
  const fromMs = Date.parse(step.startedAt);
  return { step, fromMs, toMs: fromMs + step.durationMs };
}

function waitOf(step: ApprovalStep): Stretch<ApprovalStep> {
  const { toMs } = stretchOf(step);
  return { step, fromMs: toMs - (step.waitMs ?? step.durationMs), toMs };
}

/** How much of `whole` lies in at least one of the parts. */
function coveredMs(whole: Stretch, parts: Stretch[]): number {
  let [covered, reachedMs] = [0, whole.fromMs];
  for (const part of parts.toSorted(byStart)) {
    const toMs = Math.min(part.toMs, whole.toMs);
    if (toMs <= reachedMs || toMs <= part.fromMs) continue;
    covered += toMs - Math.max(part.fromMs, reachedMs);
    reachedMs = toMs;
  }
  return covered;
}

/** The calls that a verdict kept from running, although they have a span. */
function refusedCalls(steps: Step[]): Set<Step> {
  const refused = new Set<Step>();
  const stops = steps.filter(intercepts).map(stretchOf);
  if (stops.length === 0) return refused;
  const byId = new Map<string | null, Step>(steps.map((step) => [step.id, step]));
  for (const step of steps) {
    if (step.kind === 'model' && step.error !== null && !step.usage) {
      const { fromMs, toMs } = stretchOf(step);
      if (stops.some((stop) => stop.fromMs <= toMs && stop.toMs >= fromMs)) refused.add(step);
    }
    const verdict = step.kind === 'tool' && byId.get(step.verdictStepId);
    if (!verdict || !intercepts(verdict)) continue;
    const approval = byId.get(verdict.approvalStepId);
    if (approval?.kind === 'approval' && (approval.outcome === 'approved' || approval.outcome === 'unknown')) continue;
    // A check made inside the tool's span stops its body. A tool that began after its verdict and did not fail has run.
    if (step.error !== null || verdict.startedAt >= step.startedAt) refused.add(step);
  }
  return refused;
}

/**
 * The waits that held up each call: those that end inside it, unless they are of another call that it ran beside.
 * Null when too many overlap to tell.
 */
function waitsInCalls(
  calls: Stretch<Call>[],
  waits: Stretch<ApprovalStep>[],
): Map<Call, Stretch<ApprovalStep>[]> | null {
  const held = new Map<Call, Stretch<ApprovalStep>[]>();
  const byEnd = waits.toSorted((a, b) => a.toMs - b.toMs);
  let first = 0;
  let overlaps = 0;
  for (const { step: call, fromMs, toMs } of calls.toSorted(byStart)) {
    while ((byEnd[first]?.toMs ?? Infinity) <= fromMs + 1) first++;
    const own: Stretch<ApprovalStep>[] = [];
    for (let at = first; (byEnd[at]?.toMs ?? Infinity) <= toMs + 1; at++) {
      if (++overlaps > MAX_OVERLAPS) return null;
      const wait = byEnd[at] as Stretch<ApprovalStep>;
      const { tool, callId } = wait.step;
      const isOwn =
        call.kind === 'tool' && (callId === null ? (tool ?? call.name) === call.name : callId === call.callId);
      const isInside = wait.fromMs >= fromMs && (call.kind === 'model' || depthOf(wait.step) > depthOf(call));
      if (isOwn || isInside) own.push(wait);
    }
    if (own.length > 0) held.set(call, own);
  }
  return held;
}

/** A person's answer whose wait was not timed may have taken any share of the whole. */
const hidesTime = (whole: Stretch, waits: Stretch<ApprovalStep>[]): boolean =>
  waits.some(({ step, toMs }) => step.waitMs === undefined && toMs > whole.fromMs + RESUME_MS);

export function responseTimesOf(turn: Turn): ResponseTimes {
  const { steps } = turn;
  const refused = refusedCalls(steps);
  const isTimed = (call: Call): boolean => !call.inferred && !call.running && !refused.has(call);
  const isWhole = hasEnded(turn.status) && !turn.warnings.includes('wrong_clock');
  const waits = steps.filter((step) => step.kind === 'approval').map(waitOf);
  if (waits.length === 0)
    return {
      turnMs: isWhole ? measured(turn.durationMs) : null,
      callMs: (call) => (isTimed(call) ? measured(call.durationMs) : null),
    };

  const calls = steps
    .filter((step) => step.kind === 'model' || step.kind === 'tool')
    .filter(isTimed)
    .map(stretchOf);
  const held = waitsInCalls(calls, waits);
  if (!held) return { turnMs: null, callMs: () => null };
  // An agent that works on while a person decides is not waiting.
  const work = calls.filter(({ step }) => !held.has(step));
  const whole = stretchOf(turn);
  const idleMs = coveredMs(whole, [...waits, ...work]) - coveredMs(whole, work);
  return {
    turnMs: isWhole && !hidesTime(whole, waits) ? measured(turn.durationMs - idleMs) : null,
    callMs(call) {
      const [span, own] = [stretchOf(call), held.get(call) ?? []];
      return isTimed(call) && !hidesTime(span, own) ? measured(call.durationMs - coveredMs(span, own)) : null;
    },
  };
}
