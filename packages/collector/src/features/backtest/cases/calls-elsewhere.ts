import type { Turn } from '../../../model/turn.ts';
import { readArguments } from '../../../pipeline/origins/read-arguments.ts';
import { idsOf, readablePages, turnsAmong } from '../../../store/read-traces.ts';
import type { TraceStore } from '../../../store/trace-store.ts';
import type { TurnCheck } from '../traffic/recorded-checks.ts';
import type { HistoryEntry } from './history-entry.ts';

const REACH_MS = 7 * 86_400_000;
const MAX_CALLS = 20;

/** The latest calls of a write in the user's other sessions of that week, which a limit for each user would count. */
export async function callsElsewhere(
  traces: TraceStore,
  turn: Turn,
  { step, facts }: TurnCheck,
): Promise<HistoryEntry[]> {
  const { tool, context } = facts;
  if (tool === undefined || turn.user === null || ('risk' in step && step.risk === 'read')) return [];
  const to = new Date(context.time).toISOString();
  const filter = { from: new Date(Math.max(0, Date.parse(to) - REACH_MS)).toISOString(), to, user: turn.user, tool };
  const calls: HistoryEntry[] = [];
  for await (const page of readablePages(traces.scan(filter, { order: 'newest', pageSize: MAX_CALLS }))) {
    const others = page.filter(({ sessionId }) => sessionId !== turn.sessionId);
    for (const { turn: other } of turnsAmong(await traces.read({}, idsOf(others)))) {
      if (other.environment !== turn.environment) continue;
      for (const each of other.steps.toReversed()) {
        if (each.kind !== 'tool' || each.name !== tool || each.arguments === null || each.startedAt > to) continue;
        calls.push({ tool, args: readArguments(each.arguments), time: each.startedAt, session: 'other' });
      }
    }
    if (calls.length >= MAX_CALLS) break;
  }
  return calls.slice(0, MAX_CALLS).reverse();
}
