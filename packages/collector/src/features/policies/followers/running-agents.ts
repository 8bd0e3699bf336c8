import { LRUCache } from 'lru-cache';
import type { Host } from '../../../host/host.ts';
import { NO_VALUE } from '../../../model/dimensions.ts';
import { INTERVAL_MS } from '../../../model/intervals.ts';
import type { Owner } from '../../../model/reach.ts';
import { compareNames, type GroupRow, groups, TURNS } from '../../../store/aggregation.ts';
import { placeOf } from '../place.ts';
import { slotOf } from '../publishing/slot-state.ts';
import { countProcesses, type FollowerGroup, runningFollowers } from '../roll.ts';
import { policyTables } from '../tables.ts';
import type { RunningAgent, RunningAgents } from './api.ts';

const MAX_ENVIRONMENTS = 50;
const MAX_AGENTS = 200;
const SLOW_MS = 500;
const REST_PER_WORK = 20;

const TOOLS = { callKind: ['tool'] } as const;
const MEASURES = {
  ...TURNS,
  lastMs: { of: 'turns', take: 'lastStartMs' },
  toolCalls: { of: 'calls', take: 'count', only: TOOLS },
  lastCallMs: { of: 'calls', take: 'lastStartMs', only: TOOLS },
  lastCheckMs: { of: 'checks', take: 'lastStartMs', only: { subject: ['tool'] } },
  versions: { of: 'checks', take: 'lastStartMs', per: 'policyVersion', only: { subject: ['tool', 'text'] } },
} as const;

const instantOf = (ms: number): string => new Date(ms).toISOString();

type Traffic = Owner & GroupRow<typeof MEASURES>;

interface DaysTraffic {
  rows: Traffic[];
  isComplete: boolean;
}

async function readTraffic({ traces }: Host): Promise<DaysTraffic> {
  const filter = { from: instantOf(Date.now() - INTERVAL_MS.day) };
  const top = (limit: number): { limit: number; by: string[] } => ({ limit: limit + 1, by: ['turns'] });
  const { environments } = await traces.aggregate(filter, {
    environments: groups(TURNS, { by: 'environment', top: top(MAX_ENVIRONMENTS) }),
  });
  const asked = environments.map(({ name }) =>
    groups(MEASURES, { by: 'agent', where: [{ environment: name ?? NO_VALUE }], top: top(MAX_AGENTS) }),
  );
  const answers = Object.values(await traces.aggregate(filter, Object.fromEntries(asked.entries())));
  return {
    rows: answers.flatMap((rows, at) =>
      rows.map((row) => ({ ...row, agent: row.name, environment: environments[at]?.name ?? null })),
    ),
    isComplete: environments.length <= MAX_ENVIRONMENTS && answers.every(({ length }) => length <= MAX_AGENTS),
  };
}

const keyOf = ({ agent, environment }: Owner): string => JSON.stringify([agent, environment]);

function shownGroups(own: FollowerGroup[]): RunningAgent['followers'] {
  const alike = Map.groupBy(own, ({ kind, version, trial_version: trialVersion, problem }) =>
    JSON.stringify({ kind, version, trialVersion, problem }),
  );
  return Array.from(alike, ([shown, groups]) => ({ ...JSON.parse(shown), processes: countProcesses(groups) }));
}

function hostsOf({ agent, environment }: Owner, all: FollowerGroup[]): RunningAgent['hosts'] {
  const hosting = all.filter(
    (group) => group.environment === (environment ?? '') && group.otherAgents.includes(agent ?? ''),
  );
  return Array.from(
    Map.groupBy(hosting, (group) => group.agent),
    ([name, groups]) => ({ agent: name, processes: countProcesses(groups) }),
  );
}

/** Pages ask every few seconds, so a day's traffic that was slow to count is kept for a while. */
export function agentLister(): (host: Host) => Promise<RunningAgents> {
  const counted = new LRUCache<string, DaysTraffic>({ max: 100 });
  return async (host) => {
    const [team, startMs] = [JSON.stringify(host.reach ?? null), performance.now()];
    const known = counted.get(team);
    const traffic = known ?? (await readTraffic(host));
    const tookMs = performance.now() - startMs;
    if (!known && tookMs > SLOW_MS) counted.set(team, traffic, { ttl: Math.ceil(tookMs * REST_PER_WORK) });
    return runningAgents(host, traffic);
  };
}

async function runningAgents(host: Host, { rows, isComplete }: DaysTraffic): Promise<RunningAgents> {
  const slots = policyTables(host.db.read).selectFrom('managed_policies');
  const [followers, held] = await Promise.all([
    runningFollowers(host.db.read, host.reach),
    slots.select(['agent', 'environment', 'revision', 'state']).execute(),
  ]);
  const enforced = new Map(held.map((row) => [keyOf(placeOf(row)), slotOf(row).enforced]));
  const managedAt = (place: Owner): RunningAgent['managed'] => {
    const text = enforced.get(keyOf(place));
    return text ? { environment: place.environment, version: text.version } : null;
  };
  const traffic = new Map(rows.map((row) => [keyOf(row), row]));
  const following = Map.groupBy(followers, (group) => keyOf(placeOf(group)));

  const agents = [...new Set([...traffic.keys(), ...following.keys()])].map((key): RunningAgent => {
    const [agent, environment] = JSON.parse(key);
    const [seen, own = []] = [traffic.get(key), following.get(key)];
    return {
      agent,
      environment,
      managed: managedAt({ agent, environment }) ?? managedAt({ agent, environment: null }),
      followers: shownGroups(own),
      hosts: hostsOf({ agent, environment }, followers),
      versions: [...(seen?.versions ?? [])]
        .sort(([, a], [, b]) => b - a)
        .map(([version, lastMs]) => ({ version, lastAt: instantOf(lastMs) })),
      turns: seen?.turns ?? 0,
      toolCalls: seen?.toolCalls ?? 0,
      actsUnchecked: seen !== undefined && seen.toolCalls > 0 && seen.lastCallMs > seen.lastCheckMs,
      lastAt: instantOf(Math.max(seen?.lastMs ?? 0, ...own.map(({ seen_ms }) => seen_ms))),
    };
  });
  agents.sort(
    (a, b) =>
      Number(b.actsUnchecked) - Number(a.actsUnchecked) ||
      compareNames(a.agent, b.agent) ||
      compareNames(a.environment, b.environment),
  );
  return { agents, isComplete };
}
