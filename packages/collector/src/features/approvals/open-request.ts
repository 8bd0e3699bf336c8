import { readStake } from '@navlog/sdk/conventions';
import type { ApprovalRequest, ReviewRequest } from '@navlog/sdk/protocol';
import type { Reword } from '../../host/forgetter.ts';
import { keyedHash } from '../../host/keyed-hash.ts';
import { requireWithin } from '../../host/own-reach.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { previewOf } from '../../model/preview.ts';
import type { Reach } from '../../model/reach.ts';
import { storedId } from '../../model/stored-id.ts';
import { UserError } from '../../model/user-error.ts';
import type { Redactor } from '../../pipeline/redact/redactor.ts';
import { announceApproval } from '../alerts/announce-approval.ts';
import type { WithAlerts } from '../alerts/config.ts';
import type { CallContent, CallSummary } from './api.ts';
import { settleRow } from './expiry.ts';
import { imitationsIn } from './imitations.ts';
import { requireOwnRequest, requireOwnTrace } from './require-own.ts';
import { ownerOf } from './rows.ts';
import { type ApprovalRow, approvalTables } from './tables.ts';

const PREVIEW_CHARS = 200;

function redactCall(
  request: ReviewRequest,
  redactor: Redactor,
  hide: Reword,
): { summary: CallSummary; content: CallContent } {
  const { text } = redactor;
  const content = (said: string): string => hide(redactor.content(said));
  const input = request.input && content(request.input);
  const kept = { input, arguments: request.arguments && content(request.arguments), reason: content(request.reason) };
  return {
    summary: {
      callId: text(request.callId),
      agent: request.agent && text(request.agent),
      turnAgent: request.turnAgent && text(request.turnAgent),
      environment: request.environment && text(request.environment),
      tool: text(request.tool),
      risk: request.risk,
      rule: text(request.rule),
      category: request.category && text(request.category),
      policyVersion: text(request.policyVersion),
      stake: readStake(request.stake?.amount, request.stake?.currency) ?? undefined,
      requestedAt: request.requestedAt,
      preview: input && previewOf(input, PREVIEW_CHARS),
    },
    content: { ...kept, imitations: imitationsIn([request.input, request.arguments, request.reason], kept) },
  };
}

/** Stores a request for approval, or a call to review. A repeat changes nothing and announces nothing. */
export async function openRequest(
  host: ServingHost<WithAlerts>,
  id: string,
  request: ApprovalRequest | ReviewRequest,
  reach: Reach,
): Promise<ApprovalRow> {
  const { db, redactor, key } = host;
  const terms = 'digest' in request ? request : undefined;
  const digest = terms ? keyedHash(key, terms.digest) : null;
  const sessionId = storedId(redactor.identifier(request.sessionId));
  const { summary, content } = redactCall(request, redactor, await host.traces.hiderOf(sessionId));
  const owner = ownerOf(summary);
  requireWithin(reach, owner);
  await requireOwnRequest(host, reach, id);
  await requireOwnTrace(host, reach, request.traceId);
  return db.write(async (trx) => {
    const known = await settleRow(trx, id);
    if (known?.digest === digest) return known;
    if (known) throw new UserError('This id belongs to a request for another call.', { status: 409 });
    const nowMs = Date.now();
    const row: ApprovalRow = {
      id,
      kind: terms ? 'approval' : 'review',
      status: 'pending',
      opened_ms: nowMs,
      expires_ms: terms ? nowMs + terms.timeoutMs : null,
      decided_ms: null,
      approvers_needed: terms?.approversNeeded ?? 1,
      withdrawn: 0,
      waits: terms?.waits === undefined ? null : Number(terms.waits),
      heard_ms: terms?.waits ? nowMs : null,
      recorded: 0,
      digest,
      consumer_id: null,
      consumed_ms: null,
      trace_id: request.traceId,
      session_id: sessionId,
      user_id: request.user && storedId(redactor.identifier(request.user)),
      ...owner,
      votes: '[]',
      summary: JSON.stringify(summary),
    };
    await approvalTables(trx)
      .insertInto('approvals')
      .values({ ...row, content: JSON.stringify(content) })
      .execute();
    if (row.expires_ms !== null) {
      const { agent, tool, rule, risk } = summary;
      await announceApproval(host, trx, { id, agent, tool, rule, risk, expiresMs: row.expires_ms });
    }
    return row;
  });
}
