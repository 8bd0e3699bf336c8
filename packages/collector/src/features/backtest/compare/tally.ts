import { CHANGE_KINDS, type Change, type Comparison } from '../api.ts';

const MAX_CHANGES = 500;

/** A comparison in the making. It is plain data, so that threads can pass it. */
export interface Tally {
  calls: number;
  uncheckedCalls: number;
  /** Calls that no person was needed for: at the time, under the candidate, and possibly so. */
  autonomous: { before: number; after: number; undetermined: number };
  counts: Comparison['counts'];
  changes: Map<string, Change>;
}

export const emptyTally = (): Tally => ({
  calls: 0,
  uncheckedCalls: 0,
  autonomous: { before: 0, after: 0, undetermined: 0 },
  counts: { blocked: 0, escalated: 0, allowed: 0, undetermined: 0, unchanged: 0 },
  changes: new Map(),
});

/** Changes come newest first, so the first examples are the ones to keep. */
export function addChange({ counts, changes }: Tally, change: Change, maxExamples: number): void {
  const { kind, stage, tool, before, rule, fault, count, examples } = change;
  counts[kind] += count;
  const key = JSON.stringify([kind, stage, tool, before, rule, fault]);
  const known = changes.get(key) ?? { ...change, count: 0, examples: [] };
  if (known.count === 0 && changes.size >= MAX_CHANGES) return;
  known.count += count;
  for (const example of examples.slice(0, maxExamples - known.examples.length)) known.examples.push(example);
  changes.set(key, known);
}

export function addTally(total: Tally, part: Tally, maxExamples: number): void {
  total.calls += part.calls;
  total.uncheckedCalls += part.uncheckedCalls;
  for (const name of ['before', 'after', 'undetermined'] as const) total.autonomous[name] += part.autonomous[name];
  // A part's counts take in changes that it had no room to list.
  const unlisted = { ...part.counts };
  for (const change of part.changes.values()) {
    addChange(total, change, maxExamples);
    unlisted[change.kind] -= change.count;
  }
  for (const kind of [...CHANGE_KINDS, 'unchanged'] as const) total.counts[kind] += unlisted[kind];
}

export function toComparison({ calls, uncheckedCalls, autonomous, counts, changes }: Tally): Comparison {
  const { before, after, undetermined } = autonomous;
  return {
    checks: Object.values(counts).reduce((sum, count) => sum + count),
    calls,
    uncheckedCalls,
    counts,
    autonomy: calls
      ? { before: before / calls, after: after / calls, afterAtMost: (after + undetermined) / calls }
      : null,
    changes: [...changes.values()].sort(
      (a, b) => CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind) || b.count - a.count,
    ),
  };
}
