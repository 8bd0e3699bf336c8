import { INTERVAL_MS } from '../../model/intervals.ts';
import type { Onset, OnsetSearch } from '../../store/aggregation.ts';
import type { Change } from './api.ts';

/** A value is new to an agent that has long gone without it. It must then take a third of the work, so that a rare fallback is no change. */
export const ONSETS: OnsetSearch = { kind: 'onsets', absentTurns: 200, trialTurns: 30 };
/** The least evidence, in turns before and turns of its own. Agents mix models, but seldom policies. */
const EVIDENCE = { policyVersion: { before: 1, own: 1 }, model: { before: 20, own: 3 } };
const MAX_CHANGES = 50;
const MAX_AGENTS = 10;

const isChange = ({ field, before, followed, own }: Onset): boolean =>
  before >= EVIDENCE[field].before && own >= EVIDENCE[field].own && 3 * own >= followed;

/** The latest moves to another policy version or main model, in time order. The same move within a day is one change. */
export function changesOf(onsets: Onset[]): Change[] {
  const changes: Change[] = [];
  const latest = new Map<string, Change>();
  for (const { field: kind, value, agent, atMs } of onsets.filter(isChange).sort((a, b) => a.atMs - b.atMs)) {
    let change = latest.get(`${kind} ${value}`);
    if (!change || atMs - Date.parse(change.at) > INTERVAL_MS.day) {
      change = { kind, value, at: new Date(atMs).toISOString(), agents: [] };
      latest.set(`${kind} ${value}`, change);
      changes.push(change);
    }
    if (agent !== null && change.agents.length < MAX_AGENTS && !change.agents.includes(agent))
      change.agents.push(agent);
  }
  return changes.slice(-MAX_CHANGES);
}
