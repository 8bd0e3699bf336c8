import type { EarlierCall } from '@navlog/sdk/policy';
import type { Answer } from './course.ts';
import { placeKey, type SessionPast } from './session-past.ts';
import type { TimedCheck } from './timed-check.ts';

/** The earlier calls of one check. */
export interface CallList {
  /** Oldest first, with the doubtful ones. */
  calls: readonly EarlierCall[];
  /** It is not known whether these would have run. */
  doubtful: EarlierCall[];
  /** Tells the list from another policy's. Empty where it is as recorded. */
  departure: string;
}

interface Departures {
  /** Calls that ran, by their place. */
  ran: Map<string, Answer>;
  /** Calls that were stopped and now may not be, by their check's place, each with how many had ended before it. */
  freed: Map<string, EarlierCall & { after: number }>;
}

/** How the calls of each session would differ from the record under one policy. */
export class EarlierCalls {
  readonly #sessions = new WeakMap<SessionPast, Departures>();

  note({ past, traceId, check, facts, course }: TimedCheck, done: Answer): void {
    if (!past || !check || !course || done === course.done) return;
    const departures = this.#sessions.get(past) ?? { ran: new Map(), freed: new Map() };
    this.#sessions.set(past, departures);
    if (course.runId !== undefined) departures.ran.set(placeKey(traceId, course.runId), done);
    else {
      const key = placeKey(traceId, check.step.id);
      departures.freed.set(key, { tool: facts.tool ?? '', args: facts.args, after: past.before.get(key)?.calls ?? 0 });
    }
  }

  /** A later try stands for a call that was stopped. */
  forget(past: SessionPast | undefined, key: string): void {
    if (past) this.#sessions.get(past)?.freed.delete(key);
  }

  /** `count` is how many calls had really ended. */
  before(past: SessionPast, count: number): CallList {
    const recorded = past.calls.slice(0, count);
    const { ran, freed } = this.#sessions.get(past) ?? {};
    if (!ran || !freed) return { calls: recorded, doubtful: [], departure: '' };
    const answers = recorded.map(({ place }) => place && ran.get(placeKey(place.traceId, place.stepId)));
    const between = Map.groupBy(freed.values(), ({ after }) => Math.min(after, count));
    const calls = recorded.flatMap((call, index) => [
      ...(between.get(index) ?? []),
      ...(answers[index] === 'no' ? [] : [call]),
    ]);
    return {
      calls: [...calls, ...(between.get(count) ?? [])],
      doubtful: [...recorded.filter((_, index) => answers[index] === 'maybe'), ...freed.values()],
      departure: [...answers.flatMap((answer, index) => (answer ? index + answer : [])), ...freed.keys()].join(),
    };
  }
}
