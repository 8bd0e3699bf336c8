import { AsyncLocalStorage } from 'node:async_hooks';
import { isValidTraceId } from '@opentelemetry/api';
import { z } from 'zod';
import { parseValue } from '../../policy/parse-yaml.ts';
import { type ApprovalState, requestIdSchema } from '../../policy/protocol.ts';
import { approval } from '../../record/api/approval.ts';
import type { GatedToolCall } from '../../record/gate/gate.ts';
import type { ResumeOptions, Ticket } from '../../record/gate/ticket.ts';
import { parentIn } from '../../record/steps/place.ts';
import { isHookedTool } from '../../record/tools/hooked-tools.ts';
import { runTool } from '../../record/tools/run-tool.ts';
import { inFrame } from '../../record/turns/frame.ts';
import { fromJsonText } from '../../support/to-text.ts';
import type { Setup } from '../setup.ts';
import { digestOf, type JudgedCall, settlementOf } from './escalation.ts';
import { awaitDecision, consumeApproval, readRequest } from './inbox.ts';
import { notApproved, stillPending, unverified } from './refusals.ts';

const ticketSchema = z.object({
  id: requestIdSchema,
  tool: z.string(),
  state: z.object({
    key: z.string(),
    callId: z.string(),
    rule: z.string(),
    requestedAtMs: z.number(),
    scope: z.object({}),
    overrun: z.array(z.string()).optional(),
  }),
});

const REFUSALS = {
  mismatch: 'The approval is for other arguments or another user',
  not_approved: 'The request is not approved',
  used: 'The approval has been used already',
  stale: 'The approval was not used in time',
};

const resuming = new AsyncLocalStorage<{ unclaimed: Ticket | undefined }>();

/** Runs `work` as a late part of the turn that asked, if its request is approved. */
export async function resumeTicket<T>(
  { client, options }: Setup,
  ticket: Ticket,
  work: () => T,
  { wait, signal }: ResumeOptions,
): Promise<Awaited<T>> {
  parseValue(ticket, ticketSchema, 'ticket');
  const { scope, rule } = ticket.state;
  const request = await (wait ? awaitDecision(client, ticket.id, signal) : readRequest(client, ticket.id)).catch(
    (error: Error) => {
      signal?.throwIfAborted();
      throw unverified(ticket, error);
    },
  );
  if (request.status === 'pending') throw stillPending(ticket);
  const [, traceId = '', spanId] = scope.traceparent?.split('-') ?? [];
  const span = isValidTraceId(traceId) ? parentIn(traceId, spanId) : undefined;
  return await inFrame({ scope, span }, () => {
    recordWait(ticket, request, options.clock());
    if (request.status !== 'approved') throw notApproved(ticket.tool, rule, settlementOf(request));
    const isSeenToRun = !ticket.state.isBare || isHookedTool(ticket.tool);
    // With no hook on the tool, nothing else would judge the call or use the approval up.
    const call = { hook: 'resume', name: ticket.tool, arguments: fromJsonText(ticket.arguments) };
    return resuming.run({ unclaimed: ticket }, () => (isSeenToRun ? work() : runTool(call, work)));
  });
}

/** The ticket being resumed, for the first call of its tool. */
export function claimTicket(call: GatedToolCall): Ticket | undefined {
  const store = resuming.getStore();
  const ticket = store?.unclaimed;
  if (!store || ticket?.tool !== call.name) return undefined;
  store.unclaimed = undefined;
  return ticket;
}

/** Uses the approval up, or says why it cannot be used. */
export async function redeemTicket(
  { client }: Setup,
  ticket: Ticket,
  { call, args }: JudgedCall,
): Promise<{ rule: string; reason: string } | undefined> {
  const digest = digestOf(ticket.state.key, call, args);
  const { result } = await consumeApproval(client, ticket.id, digest).catch((error: Error) => {
    throw unverified(ticket, error);
  });
  return result === 'granted' ? undefined : { rule: `approval-${result.replace('_', '-')}`, reason: REFUSALS[result] };
}

/** The turn holds an approval span with no outcome. This one has the same approval id and covers the whole wait. */
function recordWait(
  { id, tool, state: { callId, requestedAtMs } }: Ticket,
  request: ApprovalState,
  nowMs: number,
): void {
  // The collector's clock may differ from this one, and the wait must end before the call begins.
  const decidedAtMs = Math.max(requestedAtMs, Math.min(Date.parse(request.decidedAt ?? request.expiresAt), nowMs));
  approval({ id, tool, callId, requestedAtMs }).end({ ...settlementOf(request), decidedAtMs });
}
