import { type CheckFacts, costByCurrency, countedOutcome, statusAt, type TurnFacts } from './facts.ts';
import type { TurnFilter } from './filter.ts';

export interface FilterableTurn {
  startedMs: number;
  user: string | null;
  facts: TurnFacts;
}

const CHECK_CONDITIONS = ['outcome', 'rule', 'category', 'risk', 'policyVersion', 'approval'] as const;

const allows = <T>(wanted: T | undefined, actual: T | null): boolean => wanted === undefined || wanted === actual;

/** The values of the `outcome` filter that a check meets. */
export function outcomesMet(check: CheckFacts): NonNullable<TurnFilter['outcome']>[] {
  const outcome = countedOutcome(check);
  return outcome === 'deny' || outcome === 'escalate' ? [outcome, 'intercepted', 'checked'] : [outcome, 'checked'];
}

export function matchesCheck(filter: TurnFilter, check: CheckFacts): boolean {
  return (
    allows(filter.rule, check.rule) &&
    allows(filter.tool, check.tool) &&
    allows(filter.category, check.category) &&
    allows(filter.risk, check.risk) &&
    allows(filter.policyVersion, check.policyVersion) &&
    allows(filter.approval, check.approval) &&
    (filter.outcome === undefined || outcomesMet(check).includes(filter.outcome))
  );
}

function meetsCost({ minCost, currency }: TurnFilter, facts: TurnFacts): boolean {
  if (minCost === undefined && currency === undefined) return true;
  return [...costByCurrency(facts.calls)].some(([name, amount]) => allows(currency, name) && amount >= (minCost ?? 0));
}

/** The one meaning of a filter, for the session list and the dashboard alike. `filter.user` is the id as stored. */
export function compileFilter(filter: TurnFilter, nowMs: number): (turn: FilterableTurn) => boolean {
  const fromMs = filter.from === undefined ? -Infinity : Date.parse(filter.from);
  const toMs = filter.to === undefined ? Infinity : Date.parse(filter.to);
  const needsCheck = CHECK_CONDITIONS.some((name) => filter[name] !== undefined);
  const called = (facts: TurnFacts, kind: string, wanted: string): boolean =>
    facts.calls.some((call) => call.kind === kind && call.name === wanted);
  const meetsChecks = (facts: TurnFacts): boolean => {
    if (!needsCheck && (filter.tool === undefined || called(facts, 'tool', filter.tool))) return true;
    return facts.checks.some((check) => matchesCheck(filter, check));
  };

  return ({ startedMs, user, facts }) =>
    startedMs >= fromMs &&
    startedMs < toMs &&
    allows(filter.agent, facts.agent) &&
    allows(filter.environment, facts.environment) &&
    allows(filter.taskType, facts.taskType) &&
    allows(filter.user, user) &&
    (filter.status === undefined || filter.status === statusAt(facts, startedMs, nowMs)) &&
    (filter.finding === undefined ||
      facts.findings.some((kind) => filter.finding === 'any' || filter.finding === kind)) &&
    (filter.model === undefined || called(facts, 'model', filter.model)) &&
    meetsChecks(facts) &&
    meetsCost(filter, facts);
}
