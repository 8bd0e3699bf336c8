import { hash } from 'node:crypto';
import type { Outcome } from '@navlog/sdk/conventions';
import { LRUCache } from 'lru-cache';
import type { Course } from './course.ts';
import type { TimedCheck } from './timed-check.ts';

/** The same call after this long is no retry. */
const RETRY_MS = 3_600_000;
const MAX_TRIES = 200_000;

interface Try<Kept> {
  atMs: number;
  course: Course;
  kept: Kept;
}

export interface EarlierTry<Kept> {
  kept: Kept;
  /** If the call is that try itself, which runs in a later turn: the outcome that it really had. Otherwise it is a new try. */
  resumes: Outcome | undefined;
}

function keyOf({ sessionId, facts, check, course }: TimedCheck): string {
  const args = check && 'arguments' in check.step ? check.step.arguments : null;
  const sorted = (_: string, value: unknown): unknown => {
    if (typeof value === 'bigint') return String(value);
    return value && typeof value === 'object' && !Array.isArray(value) ? { '': Object.entries(value).sort() } : value;
  };
  // Calls whose arguments were not recorded are one only by their id.
  const action = facts.args === undefined || args === null ? [course?.callId ?? check?.step.id] : { args: facts.args };
  return hash('sha1', JSON.stringify([sessionId, facts.tool, action], sorted), 'base64');
}

/** The calls that did not run in their turn, so that a retry or a resumption counts as the same action. */
export class Tries<Kept> {
  readonly #unrun = new LRUCache<string, Try<Kept>>({ max: MAX_TRIES });

  /** Gives the try that a call repeats, once. */
  take(call: TimedCheck): EarlierTry<Kept> | undefined {
    if (this.#unrun.size === 0 || !call.course || !call.check) return undefined;
    const key = keyOf(call);
    const earlier = this.#unrun.get(key);
    if (!earlier) return undefined;
    this.#unrun.delete(key);
    const { kept, atMs, course } = earlier;
    const isSameCall = course.isOpen && (course.outcome === 'escalate' || course.callId === call.course.callId);
    if (isSameCall && !call.check.verdict) return { kept, resumes: course.outcome };
    const isRetry = course.outcome !== 'allow' && course.share !== 'yes' && call.atMs - atMs < RETRY_MS;
    return isRetry ? { kept, resumes: undefined } : undefined;
  }

  keep(call: TimedCheck, kept: Kept): void {
    const { course, atMs } = call;
    if (course && course.runId === undefined) this.#unrun.set(keyOf(call), { atMs, course, kept });
  }
}
