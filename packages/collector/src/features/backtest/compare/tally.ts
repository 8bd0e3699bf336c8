import { byKey } from '../../../model/dimensions.ts';
import { type BacktestReport, CHANGE_KINDS, type Change, type Comparison, type Differences } from '../api.ts';

const MAX_CHANGES = 500;

interface ChangeTally {
  counts: Differences['counts'];
  changes: Map<string, Change>;
}

/** A comparison in the making. It is plain data, so that threads can pass it. */
export interface Tally {
  checks: number;
  calls: number;
  uncheckedCalls: number;
  /** Calls that need no person, before and under the candidate: surely, and possibly. */
  autonomous: { before: number; beforeAtMost: number; after: number; afterAtMost: number };
  edit: ChangeTally;
  /** Where the baseline and the candidate agree, and the record differs. */
  drift: ChangeTally;
  /** Those with each kind of change in `edit`. They are gathered only where the report tells of other sessions. */
  sessions: Record<Change['kind'], Set<string>>;
}

export interface Tallies {
  total: Tally;
  session: Tally;
  watched: BacktestReport['watched'];
}

const noChanges = (): ChangeTally => ({ counts: byKey(CHANGE_KINDS, () => 0), changes: new Map() });

export const emptyTally = (): Tally => ({
  checks: 0,
  calls: 0,
  uncheckedCalls: 0,
  autonomous: { before: 0, beforeAtMost: 0, after: 0, afterAtMost: 0 },
  edit: noChanges(),
  drift: noChanges(),
  sessions: byKey(CHANGE_KINDS, () => new Set()),
});

/** Keeps the newest, and is quick for examples that come in either order. */
function addExample(kept: Change['examples'], example: Change['examples'][number], maxExamples: number): void {
  const isOldest = example.at <= (kept.at(-1)?.at ?? example.at);
  kept.splice(isOldest ? kept.length : kept.findIndex(({ at }) => at < example.at), 0, example);
  if (kept.length > maxExamples) kept.pop();
}

export function addChange({ counts, changes }: ChangeTally, change: Change, maxExamples: number): void {
  const { kind, stage, tool, before, rule, fault, count, examples } = change;
  counts[kind] += count;
  const key = JSON.stringify([kind, stage, tool, before, rule, fault]);
  const known = changes.get(key) ?? { ...change, count: 0, examples: [] };
  if (known.count === 0 && changes.size >= MAX_CHANGES) return;
  known.count += count;
  for (const example of examples) addExample(known.examples, example, maxExamples);
  changes.set(key, known);
}

function addChanges(total: ChangeTally, part: ChangeTally, maxExamples: number): void {
  // A part's counts take in changes that it had no room to list.
  const unlisted = { ...part.counts };
  for (const change of part.changes.values()) {
    addChange(total, change, maxExamples);
    unlisted[change.kind] -= change.count;
  }
  for (const kind of CHANGE_KINDS) total.counts[kind] += unlisted[kind];
}

export function addTally(total: Tally, part: Tally, maxExamples: number): void {
  for (const name of ['checks', 'calls', 'uncheckedCalls'] as const) total[name] += part[name];
  for (const name of ['before', 'beforeAtMost', 'after', 'afterAtMost'] as const)
    total.autonomous[name] += part.autonomous[name];
  for (const name of ['edit', 'drift'] as const) addChanges(total[name], part[name], maxExamples);
  for (const kind of CHANGE_KINDS) for (const id of part.sessions[kind]) total.sessions[kind].add(id);
}

export const toDifferences = ({ counts, changes }: ChangeTally): Differences => ({
  counts,
  changes: [...changes.values()].sort(
    (a, b) => CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind) || b.count - a.count,
  ),
});

export function toComparison({ checks, calls, uncheckedCalls, autonomous, edit }: Tally): Comparison {
  const { before, beforeAtMost, after, afterAtMost } = autonomous;
  const { counts, changes } = toDifferences(edit);
  const unchanged = CHANGE_KINDS.reduce((rest, kind) => rest - counts[kind], checks);
  const autonomy = {
    before: before / calls,
    ...(beforeAtMost > before && { beforeAtMost: beforeAtMost / calls }),
    after: after / calls,
    afterAtMost: afterAtMost / calls,
  };
  return {
    checks,
    calls,
    uncheckedCalls,
    counts: { ...counts, unchanged },
    autonomy: calls ? autonomy : null,
    changes,
  };
}
