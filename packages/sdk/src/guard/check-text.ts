import type { Facts } from '../policy/facts.ts';
import { verdict } from '../record/api/verdict.ts';
import { BlockedError } from '../record/gate/blocked-error.ts';
import type { Reply, TextCheck } from '../record/gate/gate.ts';
import type { GatedTurn } from '../record/gate/gated-turn.ts';
import { andThen, type MaybePromise } from '../support/maybe-promise.ts';
import { findHalt } from './halts.ts';
import { judge } from './judge.ts';
import { notify } from './notify.ts';
import type { Setup } from './setup.ts';
import { tryOut } from './trial.ts';
import { contextOf, inUsersLanguage, recordDecision } from './verdicts.ts';

const REPLIES = {
  deny: { en: 'Sorry, I cannot help with that.', zh: '抱歉，这个请求我无法处理。' },
  escalate: { en: 'I am passing this to a colleague, who will get back to you.', zh: '已为您转交人工处理，请稍候。' },
};

/** Applies the rules of the input or output stage. A stage with no rules leaves no verdict. */
export function checkText(
  setup: Setup,
  stage: 'input' | 'output',
  turn: GatedTurn,
  { text, enforceable }: TextCheck,
): MaybePromise<Reply | undefined> {
  const { settings, trial, halts, options } = setup;
  const isHalted = stage === 'input' && findHalt(halts, { turn, scope: turn.scope }) !== undefined;
  const isJudged = isHalted || settings.rulesFor(stage, '').length > 0;
  if (!isJudged && !trial?.settings.rulesFor(stage, '').length) return undefined;
  const history = setup.history?.before({ turn, scope: turn.scope });
  const facts: Facts = { stage, context: { ...contextOf(setup, turn.scope), text }, history };
  return andThen(judge(setup, facts), (decision) => {
    const { outcome, rule, reason, category, message } = decision;
    if (isJudged) recordDecision(setup, facts, decision, { enforced: enforceable });
    tryOut(setup, facts, decision, {});
    if (outcome === 'allow' || !enforceable || decision.mode !== 'enforce') return undefined;
    if (outcome === 'escalate') {
      const { traceId, sessionId: session, scope } = turn;
      void notify('onHandover', options.onHandover, { stage, rule, text, traceId, session, user: scope.user ?? null });
    }
    const reply = inUsersLanguage(message ?? REPLIES[outcome], turn);
    return { text: reply, error: new BlockedError({ outcome, stage, rule, reason, category, message: reply }) };
  });
}

/** Stops a turn that was under way when its agent was paused, at its next call of a model. */
export function refuseIfHalted({ halts, policy }: Setup, turn: GatedTurn): void {
  const halt = findHalt(halts, { turn, scope: turn.scope });
  if (!halt) return;
  const { rule, reason, category, message } = halt.finding;
  const refusal = { outcome: 'deny', stage: 'input', rule, reason, category } as const;
  verdict({ ...refusal, policyVersion: policy.version });
  throw new BlockedError({ ...refusal, message: inUsersLanguage(message, turn) });
}
