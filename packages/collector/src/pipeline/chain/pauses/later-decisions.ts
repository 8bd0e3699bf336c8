// A framework that pauses for a person resumes in a new trace, so the question and its answer are in different turns.

import type { RecordedApprovalOutcome } from '@navlog/sdk/conventions';
import { isRandomId } from '../../../model/random-id.ts';
import type { ApprovalStep, Decision } from '../../../model/step.ts';
import type { Conflict } from '../../../model/turn.ts';
import { HELD } from '../../dialects/control-flow/left-open.ts';
import type { Closing } from '../conflicts/arrivals.ts';
import { type Claim, claimConflict } from '../conflicts/conflicts.ts';
import { toIso } from '../nodes/clock.ts';
import type { Attempt } from '../tools/attempt.ts';
import { callIdOf } from '../tools/attempt.ts';
import { addPendingApproval, inferVerdict } from '../tools/infer-approvals.ts';
import { decisiveApproval, isWaiting } from '../tools/link-steps.ts';

/** A call that waits for a person, or with an outcome, a person's decision on a call that another turn made. */
export interface Wait {
  /** The tool call's id, or the approval's. */
  call: string;
  atMs: number;
  outcome: RecordedApprovalOutcome | null;
  approver: string | null;
  /** When the collector received it, where that is known. */
  arrivedMs?: number;
}

export interface Answer extends Omit<Wait, 'call'> {
  outcome: RecordedApprovalOutcome;
  /** Absent for an answer in the turn that asked. */
  traceId?: string;
}

export interface LaterDecision extends Answer {
  call: string;
  traceId: string;
  /** Answers to the same question that arrived after this one, and differ from it. */
  rivals?: Answer[];
}

const arrivalIn = (step: Decision | null): Pick<Wait, 'arrivedMs'> =>
  step?.arrivedAt ? { arrivedMs: Date.parse(step.arrivedAt) } : {};

/** It waits, or its answer came once the turn was complete, by when another turn may have given one. */
const wasLeftWaiting = (attempt: Attempt, closing: Closing): boolean =>
  attempt.open !== undefined ||
  isWaiting(attempt) ||
  (arrivalIn(decisiveApproval(attempt)).arrivedMs ?? 0) > closing.arrivedMs;

/** A framework may give only one of the two ids when it resumes, so a wait is known by both. */
function idsOf(attempt: Attempt): string[] {
  const ids = [decisiveApproval(attempt)?.approvalId, callIdOf(attempt), attempt.toolKey, ...(attempt.waitKeys ?? [])];
  return [...new Set(ids.filter((id) => typeof id === 'string'))];
}

/** Begins the key of a wait that is known only by its tool, and so stands for the latest such wait of its session. */
export const BY_TOOL = 'tool ';

/** Begins the key by which a decision that names no session, as a webhook's, finds a question in any session of its service. */
export const ANY_SESSION = 'any session ';

/** Another session may have an id like this one, unless it is random. */
function keysForAnySession(approval: ApprovalStep | null): string[] {
  return approval?.approvalId && isRandomId(approval.approvalId) ? [ANY_SESSION + approval.approvalId] : [];
}

/** A turn's only wait for a tool may be answered by a later turn that names the tool and knows none of its ids. */
export function keyByTool(attempts: readonly Attempt[]): void {
  const asking = attempts.filter((attempt) => isWaiting(attempt) && !decisiveApproval(attempt)?.approvalId);
  const answering = attempts.filter(
    ({ approvals, verdicts, callId, request }) => approvals.length > 0 && verdicts.length === 0 && !callId && !request,
  );
  for (const side of [asking, answering]) {
    for (const [name, [only, other]] of Map.groupBy(side, (attempt) => attempt.name)) {
      if (name !== null && only && !other && !only.waitKeys) only.toolKey = BY_TOOL + name;
    }
  }
}

/** `resumed` are decisions that are known from messages only, and so belong to no attempt. */
export function findWaits(
  attempts: readonly Attempt[],
  resumed: readonly ApprovalStep[],
  closing: Closing,
  hasSession: boolean,
): Wait[] {
  const waits: Wait[] = [];
  const add = (call: string | null, startedAt: string, approval: ApprovalStep | null): void => {
    if (call === null) return;
    waits.push({ call, ...(ownAnswer(approval) ?? { atMs: Date.parse(startedAt), outcome: null, approver: null }) });
  };
  for (const attempt of attempts) {
    const approval = decisiveApproval(attempt);
    const asking = attempt.verdicts.findLast(({ outcome }) => outcome === 'escalate');
    if (attempt.open) for (const id of idsOf(attempt)) add(id, toIso(attempt.last.endMs), null);
    const step = approval ?? asking;
    if (!step || (asking && !wasLeftWaiting(attempt, closing))) continue;
    // An answer that was added afterwards may be dated before its question.
    const askedAt = asking && !isWaiting(attempt) ? asking.startedAt : step.startedAt;
    // One call may ask several times, and what resumes a graph answers only the latest question.
    const ids = !asking && approval?.inferred && attempt.waitKeys?.length ? attempt.waitKeys : idsOf(attempt);
    for (const id of ids) add(id, askedAt, asking ? null : approval);
    const asks = asking !== undefined || isWaiting(attempt);
    for (const call of keysForAnySession(approval)) {
      if (!asks && !hasSession) add(call, askedAt, approval);
      if (asks && hasSession)
        waits.push({ call, atMs: Date.parse(askedAt), outcome: null, approver: null, ...arrivalIn(asking ?? step) });
    }
  }
  for (const approval of resumed) add(approval.callId ?? approval.approvalId, approval.startedAt, approval);
  return waits;
}

const answerOf = ({ outcome, approver, atMs, arrivedMs }: Answer): Claim => ({
  says: { outcome, approver, end: toIso(atMs) },
  arrivedMs,
});

/** An answer in the asking turn itself, as another turn would give it. */
function ownAnswer(step: ApprovalStep | null): Answer | null {
  if (!step || step.outcome === 'pending') return null;
  const atMs = Date.parse(step.startedAt) + Math.round(step.durationMs);
  return { atMs, outcome: step.outcome, approver: step.approver, ...arrivalIn(step) };
}

function decide(step: ApprovalStep, { outcome, approver, atMs, traceId, arrivedMs }: LaterDecision): void {
  if (step.outcome !== 'pending') step.comment = null;
  Object.assign(step, { outcome, approver, decidedIn: traceId });
  step.durationMs = atMs - Date.parse(step.startedAt);
  delete step.running;
  delete step.lateMs;
  if (arrivedMs) step.arrivedAt = toIso(arrivedMs);
  else delete step.arrivedAt;
}

/** Ends the waits that a later turn has answered. The first answer to arrive counts, and any other is a conflict. */
export function applyLaterDecisions(
  attempts: readonly Attempt[],
  decisions: readonly LaterDecision[],
  closing: Closing,
): Conflict[] {
  if (decisions.length === 0) return [];
  const byCall = new Map(decisions.map((decision) => [decision.call, decision]));
  return attempts.flatMap((attempt) => {
    // An answer by the approval's id and one by the call's are answers to one question.
    const keys = [...idsOf(attempt), ...keysForAnySession(decisiveApproval(attempt))];
    const all = keys.flatMap((id) => byCall.get(id) ?? []);
    // What a person said outranks what only follows from the calls that ran.
    const stated = all.filter(({ call }) => !call.startsWith(HELD));
    const found = stated.length > 0 ? stated : all;
    if (found.length === 0 || !wasLeftWaiting(attempt, closing)) return [];
    if (attempt.open && stated.length > 0) inferVerdict(attempt, 'escalate', null);
    delete attempt.open;
    const step = decisiveApproval(attempt) ?? addPendingApproval(attempt);
    if (!step) return [];
    const answers: Answer[] = [found, ownAnswer(step) ?? []].flat();
    const [first] = answers.sort((a, b) => (a.arrivedMs ?? a.atMs) - (b.arrivedMs ?? b.atMs)) as [Answer];
    const elsewhere = found.find((decision) => decision === first);
    if (elsewhere) decide(step, elsewhere);
    const others = [...answers, ...found.flatMap(({ rivals = [] }) => rivals)].filter(
      ({ outcome }) => outcome !== first.outcome,
    );
    return Array.from(new Map(others.map((other) => [other.traceId, other])).values(), (other) => ({
      ...claimConflict(step.id, `approval ${attempt.name ?? ''}`.trimEnd(), answerOf(first), answerOf(other)),
      ...(other.traceId && { otherTraceId: other.traceId }),
    }));
  });
}
