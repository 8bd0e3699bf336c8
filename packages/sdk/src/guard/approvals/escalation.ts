import { createHmac } from 'node:crypto';
import { type ApprovalOutcome, DECISION, GEN_AI } from '../../conventions.ts';
import { isRecord } from '../../policy/cel/value.ts';
import type { Decision } from '../../policy/evaluate.ts';
import { type ApprovalState, MAX_TEXT_LENGTH, type ReviewRequest } from '../../policy/protocol.ts';
import type { GatedToolCall } from '../../record/gate/gate.ts';
import { parentIn } from '../../record/steps/place.ts';
import { currentFrame, inFrame } from '../../record/turns/frame.ts';
import { stringifyExactJson } from '../../support/exact-json.ts';
import { randomHex } from '../../support/random-hex.ts';
import type { Setup } from '../setup.ts';
import type { Snapshot } from '../snapshot.ts';
import { valueCall } from '../value-call.ts';

/** A tool call, what the policy saw of its arguments, and what it decided. */
export interface JudgedCall {
  call: GatedToolCall;
  args: Snapshot;
  decision: Decision;
}

export interface Settlement {
  outcome: ApprovalOutcome;
  approver?: string | undefined;
  comment?: string | undefined;
}

/** A request that nobody could answer counts as expired. */
export const unanswered = (cause: string): Settlement => ({ outcome: 'expired', comment: `Not approved: ${cause}.` });

export function settlementOf({ status, approvers, comment }: ApprovalState): Settlement {
  const outcome = status === 'pending' ? 'expired' : status;
  return { outcome, approver: approvers.join(', ') || undefined, comment: comment ?? undefined };
}

export const approversFor = ({ settings }: Setup, { risk = 'exec' }: Decision): number =>
  settings.approvals.approvers[risk];

/** Binds an approval to a tool, its arguments in any order of keys, and the user. */
export function digestOf(key: string, { name, scope }: GatedToolCall, args: Snapshot): string {
  const content = stringifyExactJson([name, scope.user ?? null, sortKeys(args.value)]) ?? '';
  return createHmac('sha256', key).update(content).digest('hex');
}

function sortKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sortKeys);
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, sortKeys(value[key])]),
  );
}

/** Outside a turn each step is a trace of its own, but a request must name the one that has its verdict, wait and run. */
export function inOneTrace<T>(call: GatedToolCall, work: () => T): T {
  const frame = currentFrame();
  if (frame.span) return work();
  call.parent ??= parentIn(randomHex(32));
  return inFrame({ ...frame, span: call.parent }, work);
}

/** What a person is shown of a call. Arguments that cannot be shown whole are left out. */
export function describeCall(setup: Setup, { call, args, decision }: JudgedCall): ReviewRequest {
  const { options, policy } = setup;
  const { turn, scope, name } = call;
  const { filter } = options;
  const captured = (attribute: string, text: string | undefined): string | null =>
    (filter && text !== undefined ? filter(text, { attribute, span: `approval ${name}` }) : text) ?? null;
  const traceId = currentFrame().span?.spanContext().traceId ?? randomHex(32);
  const shown = captured(GEN_AI.toolArguments, args.json);
  const agent = scope.agent ?? options.agent;
  const turnAgent = turn ? (turn.root.scope.agent ?? options.agent) : agent;
  return {
    traceId,
    sessionId: String(scope.session ?? traceId),
    callId: call.callId,
    agent,
    turnAgent: turnAgent === agent ? undefined : turnAgent,
    environment: options.environment ?? null,
    user: scope.user === undefined ? null : String(scope.user),
    input: captured(GEN_AI.inputMessages, turn?.root.input),
    tool: name,
    arguments: shown !== null && shown.length <= MAX_TEXT_LENGTH ? shown : null,
    risk: decision.risk ?? null,
    rule: decision.rule,
    reason: captured(DECISION.verdictReason, decision.reason) ?? '',
    category: decision.category ?? null,
    policyVersion: policy.version,
    stake: valueCall(setup, scope, { tool: name, callId: call.callId, arguments: args.json }) ?? undefined,
    requestedAt: new Date(options.clock()).toISOString(),
  };
}
