import type { Facts } from '@navlog/sdk/policy';
import type { Host } from '../../../host/host.ts';
import type { Turn } from '../../../model/turn.ts';
import { idsOf, readablePages, turnsAmong } from '../../../store/read-traces.ts';
import { checksOf } from '../traffic/recorded-checks.ts';
import { policiesInForce } from '../versions/policies-in-force.ts';
import { readInTime } from '../within-time.ts';
import type { Remedy } from './api.ts';
import { argumentsOf, expressionAt } from './argument-paths.ts';
import { type Threshold, thresholdOf } from './threshold.ts';

/** A number in a write that ran on the policy's word alone. */
export interface Part extends Pick<Turn, 'traceId' | 'sessionId' | 'user'> {
  stepId: string;
  atMs: number;
  version: string;
  facts: Facts;
  path: string;
  keys: string[];
  amount: number;
  /** It is written as text, as in "200.00". */
  isText: boolean;
}

const WINDOWS = [
  ['24h', 86_400_000],
  ['7d', 7 * 86_400_000],
] as const;
const MAX_ARGUMENTS = 20;
export const MAX_PARTS = 5000;

const kindOf = ({ facts, keys }: Part): string => JSON.stringify([facts.tool, facts.context.environment, keys]);
const totalOf = (parts: Part[]): number => Number(parts.reduce((sum, { amount }) => sum + amount, 0).toPrecision(15));

export function partsIn(turn: Turn): Part[] {
  const { traceId, sessionId, user } = turn;
  const ran = new Set(turn.steps.flatMap((step) => (step.kind === 'tool' && step.error === null ? step.id : [])));
  return checksOf(turn, []).flatMap(({ step, verdict, facts }) => {
    const version = verdict?.policyVersion;
    if (!version || verdict.outcome !== 'allow' || verdict.risk === 'read' || !ran.has(verdict.toolStepId ?? ''))
      return [];
    const call = { traceId, sessionId, user, stepId: step.id, atMs: Date.parse(step.startedAt), version, facts };
    return [...argumentsOf(facts.args)].flatMap(({ path, route: keys, value }) => {
      const isNumber = typeof value === 'number' || (typeof value === 'string' && /^\d+(\.\d+)?$/.test(value));
      const isNamed = keys.every((key) => typeof key === 'string');
      return isNumber && isNamed && Number(value) > 0
        ? { ...call, path, keys, amount: Number(value), isText: typeof value === 'string' }
        : [];
    });
  });
}

/** The parts of the same kind in the user's other sessions, about the time of these. */
async function partsElsewhere({ traces }: Host, first: Part, last: Part): Promise<Part[]> {
  if (first.user === null) return [];
  const [, reachMs] = WINDOWS[1];
  const [from, to] = [first.atMs - reachMs, last.atMs + reachMs].map((ms) => new Date(Math.max(0, ms)).toISOString());
  const parts: Part[] = [];
  for await (const page of readablePages(traces.scan({ from, to, user: first.user, tool: first.facts.tool }))) {
    const others = page.filter(({ sessionId }) => sessionId !== first.sessionId);
    for (const { turn } of turnsAmong(await traces.read({}, idsOf(others))))
      for (const part of partsIn(turn)) if (kindOf(part) === kindOf(first)) parts.push(part);
    if (parts.length >= MAX_PARTS) break;
  }
  return parts;
}

/** Of the runs of parts that lie within one window and take in the session, the one with the largest total. */
function fullestWindow(parts: Part[], windowMs: number, sessionId: string): Part[] {
  let [start, total, own] = [0, 0, 0];
  let best = { start: 0, end: 0, total: 0 };
  const count = (part: Part, sign: number): void => {
    total += sign * part.amount;
    if (part.sessionId === sessionId) own += sign;
  };
  for (const [index, part] of parts.entries()) {
    count(part, 1);
    while (part.atMs - (parts[start] as Part).atMs >= windowMs) count(parts[start++] as Part, -1);
    if (own > 0 && total > best.total) best = { start, end: index + 1, total };
  }
  return parts.slice(best.start, best.end);
}

function limitFor(parts: Part[], { sessionId, facts, path, keys }: Part, threshold: Threshold): Remedy | undefined {
  const inOrder = parts.filter(({ amount }) => amount <= threshold.max).sort((a, b) => a.atMs - b.atMs);
  for (const [window, windowMs] of WINDOWS) {
    const split = fullestWindow(inOrder, windowMs, sessionId);
    const total = totalOf(split);
    if (total <= threshold.max) continue;
    const sessions = new Set(split.map((part) => part.sessionId)).size;
    const calls = split.map(({ traceId, stepId }) => ({ traceId, stepId }));
    const sum = expressionAt(keys);
    const when = `${parts.some(({ isText }) => isText) ? `double(${sum})` : sum} <= ${threshold.max}`;
    const limit = { sum, when, per: sessions > 1 ? 'user' : 'session', window, ...threshold } as const;
    return { kind: 'split_amount', tool: facts.tool ?? '', path, calls, ...limit, total, sessions };
  }
  return undefined;
}

/** A limit for each amount that passed in parts, where the policy would have stopped their sum in one call. */
export async function splitFixes(host: Host, parts: Part[]): Promise<Remedy[]> {
  const inForce = await policiesInForce(host, new Set(parts.map(({ version }) => version)));
  const remedies: Remedy[] = [];
  for (const own of [...Map.groupBy(parts, kindOf).values()].slice(0, MAX_ARGUMENTS)) {
    const [first, last] = [own[0], own.at(-1)] as [Part, Part];
    const policy = inForce.get(last.version)?.policy;
    const threshold = policy && readInTime(() => thresholdOf(policy, last.facts, last.keys, last.amount));
    const remedy = threshold && limitFor([...own, ...(await partsElsewhere(host, first, last))], last, threshold);
    if (remedy) remedies.push(remedy);
  }
  return remedies;
}
