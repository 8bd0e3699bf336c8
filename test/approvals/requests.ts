import { hex, newTurn } from '../support/otlp.ts';

export const DIGEST = 'ab'.repeat(32);

/** What a guard sends when it escalates a refund. */
export const approvalRequest = (fields = {}) => ({
  traceId: hex(16),
  sessionId: `s-${hex(6)}`,
  callId: 'call-1',
  agent: 'support',
  environment: 'production',
  user: null,
  input: 'The sofa arrived torn. Please refund order A1.',
  tool: 'refund',
  arguments: '{"order":"A1","amount":900}',
  risk: 'write',
  rule: 'refund-limit',
  reason: 'Refunds over 500 need a person',
  category: 'money',
  policyVersion: 'v1',
  requestedAt: new Date().toISOString(),
  digest: DIGEST,
  approversNeeded: 1,
  timeoutMs: 600_000,
  ...fields,
});

export async function openRequest(collector, fields = {}, kind = 'approvals') {
  const id = `r${hex(10)}`;
  await collector.post(`agent/${kind}/${id}`, approvalRequest(fields), 'PUT');
  return id;
}

export const decide = (collector, id, approver, decision = 'approve', comment = undefined) =>
  collector.post(`approvals/${id}/decision`, { decision, approver, comment });

export const consume = async (collector, id, consumerId = `c${hex(8)}`, digest = DIGEST) =>
  (await collector.post(`agent/approvals/${id}/consume`, { digest, consumerId })).result;

/** A turn that escalates a refund, with the request that belongs to it. `approval` makes the agent's own report. */
export async function askingTurn(collector, fields = {}) {
  const turn = newTurn({ startMs: Date.now() - 1000 });
  const call = { 'gen_ai.tool.name': 'refund', 'gen_ai.tool.call.id': `call-${hex(4)}` };
  const about = { traceId: turn.traceId, sessionId: turn.session, callId: call['gen_ai.tool.call.id'] };
  const id = await openRequest(collector, { ...about, ...fields });
  const approval = (outcome = undefined, attributes = {}, within = turn) =>
    within.span('approval refund', {
      ...call,
      'decision.approval.id': id,
      'decision.approval.outcome': outcome,
      ...attributes,
    });
  return { ...turn, id, call, approval, escalation: turn.verdict('escalate', { tool: 'refund' }, call) };
}
