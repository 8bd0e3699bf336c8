import type { Decision } from '../policy/evaluate.ts';
import type { Facts, VerdictContext } from '../policy/facts.ts';
import type { Wording } from '../policy/schema.ts';
import { type Verdict, verdict } from '../record/api/verdict.ts';
import type { GatedTurn } from '../record/gate/gated-turn.ts';
import type { Scope } from '../record/steps/scope.ts';
import { isTags, mergeTags } from '../record/steps/tags.ts';
import { currentFrame } from '../record/turns/frame.ts';
import { stringifyExactJson } from '../support/exact-json.ts';
import type { Setup } from './setup.ts';
import { snapshot } from './snapshot.ts';

/** Who is asking, and when. All of it comes from the application. */
export function contextOf({ options }: Setup, scope: Scope): VerdictContext {
  const agent = scope.agent ?? options.agent;
  const { json, value } = snapshot({ ...scope.identity, id: scope.user ?? undefined }, 'identity');
  if (json === undefined) throw new TypeError("A turn's identity must be JSON data, for the policy to read.");
  const tags = mergeTags(options.tags, scope.tags);
  if (tags !== undefined && !isTags(tags))
    throw new TypeError("A turn's tags must be an object, for the policy to read.");
  return {
    time: new Date(options.clock()).toISOString(),
    user: value as Record<string, unknown>,
    session: scope.session?.toString() ?? currentFrame().turn?.root.sessionId,
    role: scope.role ?? agent,
    agent,
    environment: options.environment,
    taskType: scope.taskType ?? undefined,
    tags: tags as VerdictContext['tags'],
  };
}

export function recordDecision({ policy }: Setup, facts: Facts, decision: Decision, details: Partial<Verdict>): void {
  const { outcome, rule, reason, category, risk, mode } = decision;
  verdict({
    outcome,
    rule,
    reason,
    category,
    risk,
    stage: facts.stage,
    tool: facts.tool,
    policyVersion: policy.version,
    context: stringifyExactJson(facts.context),
    ...details,
    enforced: outcome === 'allow' || (mode === 'enforce' && details.enforced !== false),
  });
}

/** Of a message in two languages, the one that the user wrote in. */
export function inUsersLanguage(wording: Wording, turn: GatedTurn | undefined): string {
  if (typeof wording === 'string') return wording;
  return /\p{Script=Han}/u.test(turn?.root.input ?? '') ? wording.zh : wording.en;
}
