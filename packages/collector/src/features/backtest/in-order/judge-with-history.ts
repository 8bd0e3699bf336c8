import { Origins } from '@navlog/sdk/origins';
import { type Claims, claimsOf, type EarlierCall, type Facts, type Policy } from '@navlog/sdk/policy';
import { type Judgement, outcomesOf } from '../compare/judge-both.ts';
import { judgeCheck } from '../compare/judge-check.ts';
import { limitsWithHindsight } from '../compare/with-hindsight.ts';
import type { TurnCheck } from '../traffic/recorded-checks.ts';
import type { PolicyInForce } from '../versions/policies-in-force.ts';
import type { CallList } from './earlier-calls.ts';
import type { Before } from './session-past.ts';
import type { TimedCheck } from './timed-check.ts';

/** Up to this many doubtful calls, every way in which they could have gone is tried. */
const MAX_DOUBTS = 4;
const DOUBTFUL = 'it is not known whether some earlier calls would have run';
const UNTRACED = 'the record does not show where a value came from';
const NO_ORIGINS = new Origins();

/** The history of one check, as it would have been under one policy. */
export interface Setting extends CallList {
  before: Before;
}

/** Runs `ask` on the facts with a history that lacks the calls in `without`. With `isOpen`, they may yet be in it. */
function withHistory<T>(
  policy: Policy,
  facts: Facts,
  { before, calls: all, departure }: Setting,
  { without, isOpen = false }: { without: EarlierCall[]; isOpen?: boolean },
  ask: (facts: Facts) => T,
): T {
  const recorded = facts.context.history;
  // What the guard answered about calls holds only for the calls that it knew.
  const answers = recorded?.answers.filter(({ call }) => !departure || !/\bcalls\b/.test(call)) ?? [];
  const context = { ...facts.context, history: recorded && { ...recorded, answers } };
  const omitted = new Set(without);
  const calls = omitted.size > 0 ? all.filter((call) => !omitted.has(call)) : all;
  let isUntraced = false;
  const trace = (value: unknown) => {
    const origin = before.origins.get(policy)?.get(value);
    isUntraced ||= !origin;
    return origin ?? NO_ORIGINS.trace(value);
  };
  const gapIn = { ...before.gapIn, calls: isOpen ? DOUBTFUL : undefined };
  const history = { request: before.request, calls, origins: { trace }, gap: before.gap, gapIn };
  const result = ask({ ...facts, context, history });
  if (!isUntraced) return result;
  return ask({ ...facts, context, history: { ...history, gapIn: { ...gapIn, origins: gapIn.origins ?? UNTRACED } } });
}

/** What a policy's rules say of a check. */
export function judgeRules(policy: Policy, check: TurnCheck, setting?: Setting, inForce?: PolicyInForce): Judgement {
  if (!setting) return judgeCheck(policy, check, inForce);
  const { doubtful, departure } = setting;
  const judge = (facts: Facts): Judgement => judgeCheck(policy, { ...check, facts }, inForce, departure !== '');
  if (doubtful.length > MAX_DOUBTS)
    return withHistory(policy, check.facts, setting, { without: doubtful, isOpen: true }, judge);
  const ways = doubtful.reduce<EarlierCall[][]>((sets, call) => sets.flatMap((set) => [set, [...set, call]]), [[]]);
  const judgements = ways.map((without) => withHistory(policy, check.facts, setting, { without }, judge));
  const possible = [...new Set(judgements.flatMap(outcomesOf))];
  const telling = judgements.find(({ outcome }) => outcome !== 'allow') ?? (judgements[0] as Judgement);
  if (telling.outcome === 'undetermined') return { ...telling, possible };
  if (possible.length === 1) return telling;
  const reason = `The rule ${telling.rule} is undetermined: it needs to know whether an earlier call would have run`;
  return { ...telling, outcome: 'undetermined', possible, reason, category: undefined };
}

/** What a call asks of a policy's limits. */
export function claimsIn(
  policy: Policy,
  { facts, check }: TimedCheck,
  setting?: Setting,
  inForce?: PolicyInForce,
): Claims {
  const options = { replay: true };
  const ask = (asked: Facts): Claims => {
    const claims = claimsOf(policy, asked, options);
    if (claims.open.length === 0 || !inForce || !check?.verdict) return claims;
    return claimsOf(limitsWithHindsight(policy, inForce, asked, check.verdict), asked, options);
  };
  if (!setting) return ask(facts);
  const without = setting.doubtful;
  return withHistory(policy, facts, setting, { without, isOpen: without.length > 0 }, ask);
}
