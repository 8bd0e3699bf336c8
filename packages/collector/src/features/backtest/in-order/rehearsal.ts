import type { Outcome } from '@navlog/sdk/conventions';
import { applyLimits, type Claims, Ledger, type Policy } from '@navlog/sdk/policy';
import { historyClauses, readsCalls, readsOrigins } from '../compare/history-needs.ts';
import { type Judgement, outcomesOf } from '../compare/judge-both.ts';
import type { PolicyInForce } from '../versions/policies-in-force.ts';
import { type Answer, eitherOf, fateUnder } from './course.ts';
import { EarlierCalls } from './earlier-calls.ts';
import { claimsIn, judgeRules, type Setting } from './judge-with-history.ts';
import { placeKey } from './session-past.ts';
import type { TimedCheck } from './timed-check.ts';
import type { EarlierTry } from './tries.ts';

type Used = ReturnType<Ledger['used']>;

/** What a policy made of a call, for a later try of the same. */
export interface FirstTry {
  key: string;
  outcomes: Outcome[];
  /** The totals that it met, if it took a share. */
  used: Used | undefined;
}

export interface Rehearsed {
  /** Undefined for a check that was not judged. */
  judgement: Judgement | undefined;
  /** All that the judgement rests on, besides the record and the rules' own text. */
  grounds(): string;
  kept: FirstTry;
}

/** Recorded traffic as it would have gone under one policy, with that policy's own totals and earlier calls. */
export class Rehearsal {
  readonly #policy: Policy;
  readonly #ledger = new Ledger();
  readonly #calls = new EarlierCalls();
  /** The shares of calls that wait for a person, by the time at which they go ahead. */
  readonly #waiting: { atMs: number; claims: Claims; share: Answer }[] = [];
  #nowMs = Number.NEGATIVE_INFINITY;

  constructor(policy: Policy) {
    this.#policy = policy;
  }

  /** Takes the next check in time order. One that is not judged counts as it really went. */
  take(timed: TimedCheck, isJudged: boolean, inForce?: PolicyInForce, earlier?: EarlierTry<FirstTry>): Rehearsed {
    const policy = this.#policy;
    const { facts, check, course, past, traceId } = timed;
    const key = placeKey(traceId, check?.step.id ?? '');
    this.#advance(timed.atMs);
    if (earlier) this.#calls.forget(past, earlier.kept.key);
    const clauses = historyClauses(policy, facts);
    const setting = clauses.length > 0 ? this.#settingOf(timed, key, clauses.some(readsCalls)) : undefined;
    const claims = claimsIn(policy, timed, setting, inForce);
    // Had the first try gone ahead there would have been no other, so the two have one share.
    const taken = earlier?.kept.used;
    const used =
      taken?.length === claims.claims.length + claims.open.length ? taken : this.#ledger.used(claims, this.#nowMs);
    const judgement =
      isJudged && check && !earlier?.resumes
        ? applyLimits(judgeRules(policy, check, setting, inForce), claims, used)
        : undefined;
    // A resumed call was judged when it was asked for.
    const unjudged = earlier?.resumes ? earlier.kept.outcomes : [course?.outcome ?? 'allow'];
    const outcomes = judgement ? outcomesOf(judgement) : unjudged;
    let isTaken = taken !== undefined;
    if (course) {
      const really = { ...course, outcome: earlier?.resumes ?? course.outcome };
      const fate = eitherOf(outcomes.map((one) => fateUnder(one, really)));
      const atMs = outcomes.includes('allow') ? undefined : course.releasedMs;
      if (!isTaken && fate.share !== 'no') this.#count(claims, fate.share, atMs);
      isTaken ||= fate.share !== 'no';
      if (policy.readsHistory.calls) this.#calls.note(timed, fate.done);
    }
    const grounds = (): string => {
      const terms = claims.claims.map(({ amount, max, outcome }) => [amount, max, outcome]);
      const open = claims.open.map(({ limit: { when, sum, per, windowMs, max, outcome } }) => [
        when,
        sum,
        per,
        windowMs,
        max,
        outcome,
      ]);
      // Limits that the call surely fits in make no difference to it.
      const isIdle = judgement && applyLimits({ ...judgement, outcome: 'allow' }, claims, used).outcome === 'allow';
      const limits = isIdle ? [] : [terms, used, open];
      return JSON.stringify([limits, setting?.departure ?? '', clauses.some(readsOrigins) && policy.marks]);
    };
    return { judgement, grounds, kept: { key, outcomes, used: isTaken ? used : undefined } };
  }

  #settingOf({ past }: TimedCheck, key: string, needsCalls: boolean): Setting | undefined {
    const before = past?.before.get(key);
    if (!past || !before) return undefined;
    return {
      before,
      ...(needsCalls ? this.#calls.before(past, before.calls) : { calls: [], doubtful: [], departure: '' }),
    };
  }

  #count(claims: Claims, share: Answer, atMs = this.#nowMs): void {
    if (claims.claims.length + claims.open.length === 0) return;
    this.#waiting.splice(this.#waiting.findLastIndex((each) => each.atMs <= atMs) + 1, 0, { atMs, claims, share });
  }

  #advance(toMs: number): void {
    const untilMs = Math.max(this.#nowMs, toMs);
    for (let [next] = this.#waiting; next && next.atMs <= untilMs; [next] = this.#waiting) {
      this.#nowMs = Math.max(this.#nowMs, next.atMs);
      this.#ledger.add(next.claims, this.#nowMs, { maybe: next.share === 'maybe' });
      this.#waiting.shift();
    }
    this.#nowMs = untilMs;
  }
}
