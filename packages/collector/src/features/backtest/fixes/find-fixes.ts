import { createHash } from 'node:crypto';
import type { Host } from '../../../host/host.ts';
import { readSession } from '../../../store/read-traces.ts';
import { MAX_WATCHED_CALLS } from '../api.ts';
import type { FixList, Remedy } from './api.ts';
import { originFixes } from './origin-fixes.ts';
import { MAX_PARTS, type Part, partsIn, splitFixes } from './split-fixes.ts';

const MAX_FIXES = 10;

function idOf(remedy: Remedy): string {
  const key = JSON.stringify([remedy.kind, remedy.tool, 'sum' in remedy ? remedy.sum : remedy.when]);
  return createHash('sha256').update(key).digest('hex').slice(0, 12);
}

function joined(known: Remedy | undefined, more: Remedy): Remedy {
  const calls = [...(known?.calls ?? []), ...more.calls];
  const byPlace = new Map(calls.map((call) => [call.traceId + call.stepId, call]));
  const remedy = { ...(known ?? more), calls: [...byPlace.values()].slice(0, MAX_WATCHED_CALLS) };
  if (remedy.kind !== 'untrusted_value' || more.kind !== 'untrusted_value') return remedy;
  const sources = new Map([...remedy.sources, ...more.sources].map((each) => [`${each.via} ${each.name}`, each]));
  return { ...remedy, sources: [...sources.values()] };
}

/** The rules and limits that answer what happened in a session. */
export async function findFixes(host: Host, sessionId: string): Promise<FixList> {
  const remedies = new Map<string, Remedy>();
  const add = (remedy: Remedy): void => {
    const id = idOf(remedy);
    if (remedies.has(id) || remedies.size < MAX_FIXES) remedies.set(id, joined(remedies.get(id), remedy));
  };
  const parts: Part[] = [];
  for await (const { turn } of readSession(host.traces, sessionId)) {
    for (const remedy of originFixes(turn)) add(remedy);
    for (const part of partsIn(turn)) if (parts.length < MAX_PARTS) parts.push(part);
  }
  for (const remedy of await splitFixes(host, parts)) add(remedy);
  return { fixes: [...remedies].map(([id, remedy]) => ({ id, ...remedy })) };
}
