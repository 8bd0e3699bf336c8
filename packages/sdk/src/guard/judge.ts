import { TRACERS } from '../policy/cel/history-reads.ts';
import { Fault, type PendingCall } from '../policy/cel/value.ts';
import { type Decision, evaluate } from '../policy/evaluate.ts';
import type { Facts, FunctionResult } from '../policy/facts.ts';
import { AnswerLog } from '../policy/history/answer-log.ts';
import { claimsOf } from '../policy/limits/claims.ts';
import { andThen, isPromise, type MaybePromise } from '../support/maybe-promise.ts';
import { isThenable, within } from '../support/timers.ts';
import { haltedDecision } from './halts.ts';
import type { GuardOptions } from './options.ts';
import type { Setup } from './setup.ts';
import { snapshot } from './snapshot.ts';

type Functions = NonNullable<GuardOptions['functions']>;

const FUNCTION_TIMEOUT_MS = 10_000;
const MAX_FUNCTION_CALLS = 500;

/**
 * Evaluates, calling each application function that the rules and limits reach, once. Their results, and what the
 * history gave, are added to the context.
 */
export function judge(setup: Setup, facts: Facts): MaybePromise<Decision> {
  const { policy, halts, options } = setup;
  const halted = haltedDecision(halts, facts);
  if (halted)
    return {
      ...halted,
      risk: facts.tool === undefined ? undefined : policy.tool(facts.tool, facts.context.risk)?.risk,
    };
  const { functions = {} } = options;
  const answers = facts.history && new AnswerLog();
  const decision = evaluate(policy, facts, { answers });
  const isRefused = decision.outcome === 'deny' && decision.mode === 'enforce';
  const open = isRefused ? [] : claimsOf(policy, facts, { answers }).open;
  const history = answers?.toRecord();
  if (history) facts.context.history = history;
  const replaced = TRACERS.filter((name) => Object.hasOwn(functions, name));
  if (replaced.length > 0) facts.context.replaced = replaced;

  const wanted = [...decision.pending, ...open.flatMap(({ pending }) => pending ?? [])];
  if (decision.outcome !== 'undetermined' && wanted.length === 0) return decision;
  const known = facts.context.functions ?? [];
  const calls = [...new Map(wanted.map((pending) => [pending.call, pending])).values()];
  if (calls.length === 0 || known.length + calls.length > MAX_FUNCTION_CALLS) {
    const reason = `The rules need more than ${MAX_FUNCTION_CALLS} calls of the application's functions`;
    return { ...decision, outcome: 'deny', reason, category: 'policy-error', message: undefined };
  }
  const results = calls.map((call) => callFunction(call, functions));
  return andThen(results.some(isPromise) ? Promise.all(results) : (results as FunctionResult[]), (settled) => {
    facts.context.functions = [...known, ...settled];
    return judge(setup, facts);
  });
}

function callFunction({ call, name, args }: PendingCall, functions: Functions): MaybePromise<FunctionResult> {
  const failed = (error: unknown): FunctionResult => ({
    call,
    error: (error instanceof Error ? error.message : String(error)).slice(0, 200),
  });
  const succeeded = (result: unknown): FunctionResult => {
    const { value } = snapshot(result, 'its result');
    return value instanceof Fault ? failed(value.why) : { call, result: value };
  };
  try {
    // A copy keeps the facts safe from the function, and turns CEL's small integers into numbers.
    const result = functions[name]?.(...(snapshot(args, 'its arguments').value as never[]));
    if (!isThenable(result)) return succeeded(result);
    const late = (): FunctionResult => failed(`no answer within ${FUNCTION_TIMEOUT_MS / 1000} seconds`);
    return within(FUNCTION_TIMEOUT_MS, Promise.resolve(result).then(succeeded, failed), late);
  } catch (error) {
    return failed(error);
  }
}
