import { leavesOf, type Origin } from '@navlog/sdk/origins';
import { claimsOf, conditionResults, type Facts, type History, type Policy } from '@navlog/sdk/policy';
import type { StagedTurn } from '../../../pipeline/origins/backstage.ts';
import type { PlacedCall } from '../../../pipeline/origins/session-feed.ts';
import { type Moment, SessionOrigins } from '../../../pipeline/origins/session-origins.ts';
import { historyClauses, readsOrigins } from '../compare/history-needs.ts';
import type { TurnCheck } from '../traffic/recorded-checks.ts';

/** What a check needs of the moment before it. */
export interface Before extends Pick<History, 'request' | 'gap' | 'gapIn'> {
  /** How many of the session's calls had ended. */
  calls: number;
  /** For each policy, the origins of the values that it asks about, by its own marks. One that is not known is left out. */
  origins: Map<Policy, Map<unknown, Origin>>;
}

/** A session as it really went, without its texts. */
export interface SessionPast {
  /** Empty where no policy reads them. */
  calls: readonly PlacedCall[];
  before: Map<string, Before>;
}

export const placeKey = (traceId: string, stepId: string): string => `${traceId} ${stepId}`;

/** Most gaps are in texts alone, such as a result that was not exported, and leave no doubt about which calls ran. */
function mayLackCalls(staged: StagedTurn | 'expired'): boolean {
  if (staged === 'expired') return true;
  const { turn, backstage } = staged;
  if (turn.warnings.includes('set_aside') || turn.warnings.includes('missing_spans')) return true;
  return turn.steps.some((step) => step.kind === 'model' && backstage.responseBefore(step) !== null);
}

function originsAsked(policy: Policy, facts: Facts, history: Moment['history']): Map<unknown, Origin> {
  const asked = new Map<unknown, Origin>();
  if (!historyClauses(policy, facts).some(readsOrigins)) return asked;
  const trace = (value: unknown): Origin => {
    const { from, untrusted } = asked.get(value) ?? history.origins.trace(value, policy.distrusts);
    asked.set(value, { from, untrusted });
    return { from, untrusted };
  };
  const { request, gap } = history;
  const calls = policy.readsHistory.calls ? history.calls : [];
  // Recorded answers may not hold under this policy, so none is relied on here.
  const context = { ...facts.context, history: undefined };
  const tried = { ...facts, context, history: { request, gap, calls, origins: { trace } } };
  const rules = policy.settings(context.environment).rulesFor(facts.stage, facts.tool ?? '');
  conditionResults(rules.filter(readsOrigins), tried, policy);
  claimsOf(policy, tried, { replay: true });
  // With other earlier calls, a condition may take another way.
  if (policy.readsHistory.calls) for (const { value } of leavesOf(facts.args)) trace(value);
  const isSuspect = (origin: Origin | undefined): boolean => origin?.from === 'none' || origin?.untrusted === true;
  if (gap !== undefined || ![...asked.values()].some(isSuspect)) return asked;
  // The user may have said it, in words that are now a marker.
  const hidden = history.valuesOf(facts.args, policy.distrusts).filter(({ from }) => from === 'unknown');
  const texts = new Set(hidden.map(({ value }) => value));
  for (const [value, origin] of asked) if (isSuspect(origin) && texts.has(String(value))) asked.delete(value);
  return asked;
}

/** Goes through one session once, and keeps only what its checks will ask, so that many sessions can be open at a time. */
export class PastReader {
  readonly #policies: Policy[];
  readonly #session = new SessionOrigins();
  readonly #wanted = new Map<string, Facts>();
  readonly #past: SessionPast = { calls: [], before: new Map() };
  #mayLackCalls = false;

  constructor(policies: Policy[]) {
    this.#policies = policies;
  }

  /** Takes the next turn by start, and those of its checks that will be judged. */
  add(turn: StagedTurn | 'expired', checks: { traceId: string; check?: TurnCheck }[]): void {
    for (const { traceId, check } of checks) if (check) this.#wanted.set(placeKey(traceId, check.step.id), check.facts);
    for (const moment of this.#session.add(turn)) this.#note(moment);
    this.#mayLackCalls ||= mayLackCalls(turn);
  }

  end(): SessionPast {
    // What follows the last check is of no use.
    if (this.#wanted.size === 0) return this.#past;
    for (const moment of this.#session.end()) {
      this.#note(moment);
      if (this.#wanted.size === 0) break;
    }
    return this.#past;
  }

  #note({ turn, step, history }: Moment): void {
    const key = placeKey(turn.traceId, step.id);
    const facts = this.#wanted.get(key);
    if (!facts) return;
    this.#wanted.delete(key);
    if (this.#policies.some(({ readsHistory }) => readsHistory.calls)) this.#past.calls = history.calls;
    const tracing = this.#policies.filter(({ readsHistory }) => readsHistory.origins);
    this.#past.before.set(key, {
      request: this.#policies.some(({ readsHistory }) => readsHistory.request) ? history.request : undefined,
      ...(this.#mayLackCalls ? { gap: history.gap } : { gapIn: { origins: history.gap } }),
      calls: this.#past.calls.length,
      origins: new Map(tracing.map((policy) => [policy, originsAsked(policy, facts, history)])),
    });
  }
}
