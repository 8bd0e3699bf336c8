import { randomBytes, randomUUID } from 'node:crypto';
import type { LimitUse } from '../../policy/facts.ts';
import { AGENT_ROUTES } from '../../policy/protocol.ts';
import { approval } from '../../record/api/approval.ts';
import { traceparent } from '../../record/api/turn.ts';
import type { Ticket } from '../../record/gate/ticket.ts';
import { currentRuntime } from '../../record/turns/runtime.ts';
import { after } from '../../support/timers.ts';
import { CollectorError } from '../collector-client.ts';
import type { GuardOptions } from '../options.ts';
import type { Setup } from '../setup.ts';
import { snapshot, snapshotArguments } from '../snapshot.ts';
import { inUsersLanguage } from '../verdicts.ts';
import {
  approversFor,
  describeCall,
  digestOf,
  type JudgedCall,
  type Settlement,
  settlementOf,
  unanswered,
} from './escalation.ts';
import { awaitDecision, consumeApproval, openRequest, pathOf } from './inbox.ts';
import { notApproved, stillPending } from './refusals.ts';

interface LimitsFound {
  uses: LimitUse[];
  /** The ids of those that an approval lets the call pass. */
  overrun: string[];
}

interface Request extends JudgedCall {
  limits: LimitsFound;
  id: string;
  approversNeeded: number;
  /** Aborts when the turn stops or the caller goes away. */
  unwanted: AbortSignal;
}

/** Resolves only when the call, as it now stands, is approved. Anything else rejects with `BlockedError`. */
export async function seekApproval(setup: Setup, judged: JudgedCall, limits: LimitsFound): Promise<void> {
  const { call, args, decision } = judged;
  const { approve } = setup.options;
  const approversNeeded = approversFor(setup, decision);
  const unwanted = AbortSignal.any([call.turn?.signal ?? [], call.signal ?? []].flat());
  const request = { ...judged, limits, id: randomUUID(), approversNeeded, unwanted };
  const wait = approval({ id: request.id, tool: call.name, callId: call.callId });

  let result = await (approve ? askCallback(setup, request, approve) : askInbox(setup, request)).catch(
    (error: unknown): Settlement => {
      if (call.turn?.signal.aborted) return unanswered('the turn was stopped');
      if (unwanted.aborted) return unanswered('the application stopped waiting');
      return unanswered(error instanceof CollectorError ? error.message : "the application's callback failed");
    },
  );
  if ('state' in result) {
    wait.end();
    throw stillPending(result, decision.message && inUsersLanguage(decision.message, call.turn));
  }
  if (result.outcome === 'approved' && snapshotArguments(call.arguments).json !== args.json) {
    result = unanswered('the arguments changed during the wait');
  }
  wait.end(result);
  if (result.outcome !== 'approved') throw notApproved(call.name, decision.rule, result);
}

async function askCallback(
  { settings }: Setup,
  { id, call, args, decision, limits, approversNeeded, unwanted }: Request,
  approve: NonNullable<GuardOptions['approve']>,
): Promise<Settlement> {
  if (args.json === undefined) return unanswered('the arguments are not JSON data');
  const expiry = new AbortController();
  const timer = after(settings.approvals.timeoutMs, () => expiry.abort());
  const signal = AbortSignal.any([unwanted, expiry.signal]);
  const gaveUp = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)));
  const { rule, reason, risk = null } = decision;
  const [input, user] = [call.turn?.root.input ?? null, call.scope.user ?? null];
  try {
    const question = {
      id,
      tool: call.name,
      arguments: args.value,
      input,
      user,
      rule,
      reason,
      risk,
      limits: limits.uses,
      approversNeeded,
      signal,
    };
    const answer = await Promise.race([gaveUp, approve(question)]);
    if (!answer || signal.aborted) return { outcome: 'expired' };
    const approvers = new Set([answer.approver ?? []].flat());
    if (answer.approved === true && approversNeeded > Math.max(approvers.size, 1)) {
      return unanswered(`the policy wants ${approversNeeded} different approvers`);
    }
    const approver = [...approvers].join(', ') || undefined;
    return { outcome: answer.approved === true ? 'approved' : 'rejected', approver, comment: answer.comment };
  } finally {
    clearTimeout(timer);
  }
}

async function askInbox(setup: Setup, request: Request): Promise<Settlement | Ticket> {
  const { client, outbox, options, settings } = setup;
  const { id, call, args, decision, approversNeeded, unwanted } = request;
  const shown = describeCall(setup, request);
  if (shown.arguments === null || args.json === undefined) {
    return unanswered('the inbox cannot be shown the arguments, which are not captured, not JSON or too long');
  }
  // The inbox traces the arguments through the turn so far, and at the wire the model call that asks is still open.
  currentRuntime()?.delivery.showRunning();
  const key = randomBytes(16).toString('base64url');
  const digest = digestOf(key, call, args);
  const { timeoutMs } = settings.approvals;
  const requestedAtMs = options.clock();
  try {
    const body = { ...shown, arguments: shown.arguments, digest, approversNeeded, timeoutMs, waits: !options.onTicket };
    const { expiresAt } = await openRequest(client, id, body);
    if (options.onTicket) {
      const scope = snapshot({ ...call.scope, traceparent: traceparent() }, 'identity')
        .value as Ticket['state']['scope'];
      const state = {
        key,
        callId: call.callId,
        rule: decision.rule,
        requestedAtMs,
        scope,
        isBare: call.isBare,
        history: setup.history?.carry(call),
        overrun: request.limits.overrun,
      };
      const ticket = { id, tool: call.name, arguments: args.json, expiresAt, state };
      await options.onTicket(ticket);
      return ticket;
    }
    const decided = await awaitDecision(client, id, unwanted);
    if (decided.status !== 'approved') return settlementOf(decided);
    const { result, approval } = await consumeApproval(client, id, digest);
    return result === 'granted' ? settlementOf(approval) : unanswered(`the approval could not be used (${result})`);
  } catch (error) {
    // Nobody should be left to approve a call that will not run.
    const refused = error instanceof CollectorError && !error.transient;
    if (!refused)
      outbox.add('a withdrawal', { method: 'POST', path: pathOf(AGENT_ROUTES.withdrawApproval, id), body: {} });
    throw error;
  }
}
