import type { Facts } from '@navlog/sdk/policy';
import type { Turn } from '../../../model/turn.ts';
import type { ReadTurn } from '../../../store/read-traces.ts';
import type { TraceEntry } from '../../../store/trace-store.ts';
import { checksOf, type TextStage, type TurnCheck } from '../traffic/recorded-checks.ts';
import { type Course, courseOf, isDenial } from './course.ts';
import type { SessionPast } from './session-past.ts';

/** A check, with its place in time and what came of it. */
export interface TimedCheck extends Pick<Turn, 'sessionId' | 'traceId'> {
  facts: Facts;
  /** Absent where only a summary tells of the call. */
  check?: TurnCheck;
  /** When the check began, and when its verdict was there. */
  atMs: number;
  settledMs: number;
  /** Absent for an input or an answer. */
  course?: Course | undefined;
  past?: SessionPast | undefined;
}

export function timedChecks({ turn }: ReadTurn, textStages: readonly TextStage[]): TimedCheck[] {
  const { sessionId, traceId } = turn;
  const steps = new Map(turn.steps.map((step) => [step.id, step]));
  const denials = Map.groupBy(turn.steps.filter(isDenial), ({ callId }) => callId);
  const places = new Map(turn.steps.map((step, index) => [step, index]));
  const checks = checksOf(turn, textStages).sort((a, b) => (places.get(a.step) ?? 0) - (places.get(b.step) ?? 0));
  return checks.map((check) => {
    const { facts, step } = check;
    const settledMs = Date.parse(step.startedAt);
    // The context's own spelling of the id may have been redacted otherwise.
    facts.context.session = sessionId;
    const atMs = facts.context.limits ? Math.min(settledMs, Date.parse(facts.context.time)) : settledMs;
    const course = facts.stage === 'tool' ? courseOf(check, steps, denials) : undefined;
    return { sessionId, traceId, facts, check, atMs, settledMs, course };
  });
}

/** The calls of a turn whose content is gone. They still count against limits, though their arguments are not known. */
export function summarisedCalls({ traceId, sessionId, summary }: TraceEntry): TimedCheck[] {
  if (!summary || sessionId === null) return [];
  const { startedMs, user, agent, environment, taskType } = summary;
  const context = {
    time: new Date(startedMs).toISOString(),
    session: sessionId,
    user: user === null ? {} : { id: user },
    agent: agent ?? undefined,
    role: agent ?? undefined,
    environment: environment ?? undefined,
    taskType: taskType ?? undefined,
    tags: Object.fromEntries(summary.tags.map((tag) => tag.split(/:(.*)/s, 2))),
  };
  const course: Course = { outcome: 'allow', share: 'yes', done: 'no', callId: null, runId: '' };
  return summary.calls.flatMap(({ kind, name, calls }) => {
    if (kind !== 'tool' || name === null) return [];
    const facts: Facts = { stage: 'tool', tool: name, context, partial: true };
    return Array.from({ length: calls }, () => ({
      sessionId,
      traceId,
      facts,
      atMs: startedMs,
      settledMs: startedMs,
      course,
    }));
  });
}
