import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { TimedCheck } from './timed-check.ts';

/** The same call after this long is no retry. */
const RETRY_MS = 3_600_000;
const MAX_TRIES = 200_000;

interface Try<Kept> {
  atMs: number;
  isEscalated: boolean;
  kept: Kept;
}

export interface EarlierTry<Kept> {
  kept: Kept;
  /** The call is that try itself, which a person has let go on. Otherwise it is a new try. */
  isResumed: boolean;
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

/** The calls that were really stopped, so that a retry or a resumption counts as the same action. */
export class Tries<Kept> {
  readonly #stopped = new LRUCache<string, Try<Kept>>({ max: MAX_TRIES });

  /** Gives the stopped try that a call repeats, once. */
  take(call: TimedCheck): EarlierTry<Kept> | undefined {
    if (this.#stopped.size === 0 || !call.course || !call.check) return undefined;
    const key = keyOf(call);
    const earlier = this.#stopped.get(key);
    if (!earlier) return undefined;
    this.#stopped.delete(key);
    const isResumed = earlier.isEscalated && !call.check.verdict;
    const isSame = isResumed || call.atMs - earlier.atMs < RETRY_MS;
    return isSame ? { kept: earlier.kept, isResumed } : undefined;
  }

  keep(call: TimedCheck, kept: Kept): void {
    const { course, atMs } = call;
    if (!course || course.runId !== undefined || course.outcome === 'allow') return;
    this.#stopped.set(keyOf(call), { atMs, isEscalated: course.outcome === 'escalate', kept });
  }
}
