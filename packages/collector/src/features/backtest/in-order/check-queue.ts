import type { TimedCheck } from './timed-check.ts';

/** More checks than this at one moment keep the order of their times. */
const MAX_RIVALS = 500;

const isRefused = ({ course }: TimedCheck): boolean => course?.share === 'no' || course?.releasedMs !== undefined;

/** Whether the totals that the guard recorded show that `one` reached a limit before `other` did. */
function cameFirst(one: TimedCheck, other: TimedCheck): boolean {
  const [ours, theirs] = [one.facts.context, other.facts.context];
  return (ours.limits ?? []).some(({ id, per, used }) => {
    const isShared = per === 'user' ? ours.user?.id === theirs.user?.id : ours[per] === theirs[per];
    const rival = isShared ? theirs.limits?.find((use) => use.id === id) : undefined;
    return rival && (used < rival.used || (used === rival.used && isRefused(one) && !isRefused(other)));
  });
}

/** Takes the checks of turns, which may overlap, and gives them in the order in which they were made. */
export class CheckQueue<Check extends TimedCheck> {
  #waiting: Check[] = [];

  get waiting(): readonly Check[] {
    return this.#waiting;
  }

  add(checks: Check[]): void {
    this.#waiting = this.#waiting.concat(checks).sort((a, b) => a.atMs - b.atMs);
  }

  /** Those that no turn which starts at `untilMs` or later can come before. */
  take(untilMs: number): Check[] {
    const checks = this.#waiting;
    let count = 0;
    for (let next = checks[0]; next && next.settledMs < untilMs; next = checks[++count]) {
      if (!next.facts.context.limits) continue;
      // Of calls that were checked at once, the first to begin need not have been the first to reach the collector.
      let first = count;
      for (let at = count + 1; at < count + MAX_RIVALS && (checks[at]?.atMs ?? Infinity) <= next.settledMs; at++)
        if (cameFirst(checks[at] as Check, checks[first] as Check)) first = at;
      const chosen = checks[first] as Check;
      checks.copyWithin(count + 1, count, first)[count] = chosen;
    }
    return checks.splice(0, count);
  }
}
