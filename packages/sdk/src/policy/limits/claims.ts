import { Fault, Gap, type PendingCall, Unknown } from '../cel/value.ts';
import type { Finding } from '../evaluate.ts';
import type { EvaluateOptions } from '../evaluate-options.ts';
import type { Facts } from '../facts.ts';
import { NOT_RECORDED, WITHHELD } from '../hide-redacted.ts';
import type { Limit, Policy } from '../policy.ts';
import { FactScope } from '../scope.ts';
import type { Amount } from './amount.ts';
import type { Per } from './limit-schema.ts';

/** The share of one limit that a call asks for. */
export interface Claim extends Omit<Limit, 'covers' | 'condition' | 'amountOf'> {
  /** The session's id, the user's id or the agent's name. */
  holder: string;
  /** Claims with the same account share a total. It holds the holder as it is, so hash it before it is stored. */
  account: string;
  amount: Amount;
}

/** A limit of which the facts do not say whether it covers the call, whose total it is, or for how much. */
export interface OpenClaim {
  limit: Limit;
  account: string | undefined;
  /** What the call takes if it is covered. */
  amount: Amount | undefined;
  /** It may turn out that the limit cannot be evaluated, which denies. */
  mayFault: boolean;
  why: string;
  pending: PendingCall | undefined;
}

export type Asked = Pick<Limit, 'id' | 'per' | 'windowMs'> & Pick<OpenClaim, 'account' | 'amount'>;

export interface Claims {
  claims: Claim[];
  /** A limit could not be evaluated, so the call is denied, whatever that limit's outcome. */
  denial: Finding | undefined;
  /** Only in a replay, or while the facts lack the result of an application function. */
  open: OpenClaim[];
}

/** Another producer may know its user and not say. Such a call counts in no named user's total. */
const UNNAMED = new Unknown("it needs the turn's user, who was not recorded", undefined, true);

function holderOf(per: Per, { context, partial }: Facts, replay: boolean): string | Gap {
  const holder = per === 'user' ? context.user?.id : context[per];
  if (replay && holder === WITHHELD) return NOT_RECORDED;
  if (['string', 'number', 'bigint'].includes(typeof holder) && String(holder).trim() !== '') return String(holder);
  if (partial && per === 'user') return UNNAMED;
  // The guard always has a session and an agent, so it is the record that lacks them.
  return replay && per !== 'user' ? NOT_RECORDED : new Fault(`the turn has no ${per}`);
}

/** What a tool call asks of each limit that covers it, in the order of the file. It is pure, as `evaluate` is. */
export function claimsOf(policy: Policy, facts: Facts, options: EvaluateOptions = {}): Claims {
  const found: Claims = { claims: [], denial: undefined, open: [] };
  const { environment = '' } = facts.context;
  const { limits } = policy.settings(environment);
  if (facts.stage !== 'tool' || limits.length === 0) return found;

  const scope = new FactScope(facts, policy, options);
  for (const limit of limits) {
    const { covers, condition, amountOf, ...terms } = limit;
    const applies = covers(facts.tool ?? '') && (condition ? condition.run(scope) : true);
    if (applies === false) continue;
    const [holder, amount] = [holderOf(limit.per, facts, options.replay === true), amountOf(scope)];
    const accountOf = (name: string): string =>
      JSON.stringify([environment, limit.id, limit.sum !== undefined, limit.per, name]);
    if (applies === true && typeof holder === 'string' && typeof amount === 'string') {
      found.claims.push({ ...terms, holder, account: accountOf(holder), amount });
      continue;
    }
    const gaps = [applies, holder, amount].filter((part) => part instanceof Gap);
    // While the limit may not cover the call, a bad amount is no fault yet.
    const gap = applies instanceof Gap ? applies : (gaps.find((each) => each instanceof Fault) ?? (gaps[0] as Gap));
    if (gap instanceof Unknown) {
      const account = holder === UNNAMED ? accountOf('') : typeof holder === 'string' ? accountOf(holder) : undefined;
      // With a fault the call is denied if it is covered, so it takes nothing either way.
      const known = gaps.some((each) => each instanceof Fault) ? '0' : typeof amount === 'string' ? amount : undefined;
      const mayFault = amount instanceof Gap || gaps.some((each) => !(each instanceof Unknown) || each.mayFault);
      found.open.push({ limit, account, amount: known, mayFault, why: gap.why, pending: gap.pending });
    } else {
      const reason = `The limit ${limit.id} could not be evaluated: ${gap.why}`;
      found.denial ??= { outcome: 'deny', rule: limit.id, reason, category: 'policy-error', message: undefined };
    }
  }
  return found;
}

/** What a list of totals is about: each claim, and then each open one. */
export const askedOf = ({ claims, open }: Claims): Asked[] => [
  ...claims,
  ...open.map(({ limit, account, amount }) => ({ ...limit, account, amount })),
];
