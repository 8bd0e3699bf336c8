import {
  applyLimits,
  askedOf,
  claimsOf,
  type Decision,
  evaluate,
  type Facts,
  fromUnits,
  Ledger,
  type Policy,
  toUnits,
  type Undetermined,
} from '@navlog/sdk/policy';
import { factsOfCase, type PolicyCase } from './case-file.ts';
import { historyOf } from './case-history.ts';

// As a replay, so that a marker left in a saved case is unknown and never taken for the value.
const REPLAY = { replay: true };

/** The totals that the earlier calls of a case have run up. They are stated to have run, so none is judged. */
function ledgerOf(policy: Policy, { history = [], request }: PolicyCase, { context }: Facts): Ledger {
  const nowMs = Date.parse(context.time);
  const calls = history.flatMap(({ tool, args = {}, time, ago = 0, session, user_id: id, agent }, index) => {
    if (tool === undefined) return [];
    const atMs = time === undefined ? nowMs - ago : Date.parse(time);
    const own = {
      ...context,
      time: new Date(atMs).toISOString(),
      session: session === undefined ? context.session : `other ${session}`,
      user: id === undefined || id === context.user?.id ? context.user : { id },
      agent: agent ?? context.agent,
    };
    const before = (): Facts['history'] =>
      session === undefined ? historyOf(request, history.slice(0, index), writesIn(policy)) : undefined;
    return { atMs, before, facts: { stage: 'tool', tool, args, context: own } satisfies Facts };
  });
  const ledger = new Ledger();
  const readsHistory = policy.settings(context.environment).limits.some(({ condition }) => condition?.history.size);
  for (const { atMs, facts, before } of calls.sort((a, b) => a.atMs - b.atMs))
    ledger.add(claimsOf(policy, { ...facts, history: readsHistory ? before() : undefined }, REPLAY), atMs);
  return ledger;
}

const writesIn =
  (policy: Policy) =>
  (tool: string): boolean =>
    (policy.tool(tool, undefined)?.risk ?? 'read') !== 'read';

function judge(policy: Policy, given: PolicyCase, facts: Facts): Decision | Undetermined {
  const claimed = claimsOf(policy, facts, REPLAY);
  const totals = ledgerOf(policy, given, facts).used(claimed, Date.parse(facts.context.time));
  const stated = new Map(Object.entries(given.used ?? {}));
  const used = askedOf(claimed).map(({ id }, index) => {
    const amount = stated.get(id);
    return amount === undefined ? totals[index] : fromUnits(toUnits(String(amount)));
  });
  return applyLimits(evaluate(policy, facts, REPLAY), claimed, used);
}

/** A part of a case that would count for nothing. */
function mistakeIn(policy: Policy, { used = {}, history = [] }: PolicyCase, { context }: Facts): string | undefined {
  const { limits } = policy.settings(context.environment);
  const stranger = Object.keys(used).find((name) => !limits.some(({ id }) => id === name));
  if (stranger !== undefined) return `used names "${stranger}", and the policy has no such limit`;
  // A misspelt tool would be trusted.
  const unlisted = history.find(({ tool, result }) => tool && result !== undefined && !policy.tool(tool, 'read'));
  if (unlisted) return `its history has a result of "${unlisted.tool}", and the policy does not list that tool`;
  const late = history.findIndex(({ time }) => time !== undefined && Date.parse(time) > Date.parse(context.time));
  return late < 0 ? undefined : `entry ${late + 1} of its history is later than the case's own time`;
}

/** Why a policy fails a case, or undefined if it passes. */
export function checkCase(policy: Policy, given: PolicyCase, nowMs: number): string | undefined {
  const request = given.request ?? (given.stage === 'input' ? given.text : undefined);
  const facts = { ...factsOfCase(given, nowMs), history: historyOf(request, given.history ?? [], writesIn(policy)) };
  const mistake = mistakeIn(policy, given, facts);
  if (mistake) return mistake;
  const decision = judge(policy, given, facts);
  const expected = given.rule === undefined ? given.expect : `${given.expect} by ${given.rule}`;
  if (decision.outcome === 'undetermined') {
    const [pending] = decision.pending;
    const remedy = pending
      ? `Give the result of "${pending.call}" under functions`
      : 'Replace the marker with a made-up value';
    return `expected ${expected}. ${decision.reason}. ${remedy}`;
  }
  const outcome = decision.category === 'policy-error' ? 'error' : decision.outcome;
  if (outcome === given.expect && (given.rule ?? decision.rule) === decision.rule) return undefined;
  return `expected ${expected}, got ${outcome} by ${decision.rule}: ${decision.reason}`;
}
