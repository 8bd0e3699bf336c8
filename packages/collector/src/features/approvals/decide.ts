import { recordAudit } from '../../host/audit.ts';
import type { Caller } from '../../host/caller.ts';
import { reachOf } from '../../host/caller.ts';
import type { Host } from '../../host/host.ts';
import { refuseBeyond } from '../../host/own-reach.ts';
import { notFound } from '../../host/router.ts';
import { isWithin } from '../../model/reach.ts';
import { storedId } from '../../model/stored-id.ts';
import { UserError } from '../../model/user-error.ts';
import { say, type Wording } from '../../model/wording.ts';
import type { Redactor } from '../../pipeline/redact/redactor.ts';
import { personOf } from '../access/person-of.ts';
import type { DecisionRequest, Vote } from './api.ts';
import { settleRow } from './expiry.ts';
import { toItem, updateRow, votesOf } from './rows.ts';
import { type ApprovalRow, approvalTables } from './tables.ts';

export const NO_SUCH_REQUEST = say('No request has this id.', '找不到这条审批请求。');

/** A marker in the record would tell nobody who decided, so a name that would become one is refused. */
function typedName(name: string, redactor: Redactor): string {
  if (!personOf(name))
    throw new UserError(
      say('approver: give your name, since the secret of a run names nobody', '请填写你的姓名，登录链接不含身份。'),
    );
  if (redactor.approver(name) !== name)
    throw new UserError(
      say(
        'That name holds sensitive data, such as a phone number, and the audit log keeps names for good. Give your name or your work email address.',
        '这个姓名含有电话号码等敏感信息，而审计日志会永久保存姓名。请填写你的姓名或工作邮箱。',
      ),
    );
  return storedId(name);
}

/** The same decision sent again, as after a lost answer. */
const repeats = (vote: Vote, earlier: Vote): boolean =>
  vote.approver === earlier.approver &&
  vote.approved === earlier.approved &&
  (vote.comment === null || vote.comment === earlier.comment);

/** `own` is the same person's last vote. */
function obstacleTo(vote: Vote, own: Vote | undefined, row: ApprovalRow): Wording | undefined {
  if (own?.approved === vote.approved)
    return row.status === 'pending'
      ? say(
          `${own.approver} has already approved, so this added nothing. A different person must give the second approval.`,
          `${own.approver} 此前已批准，本次没有新增任何内容。还需要另一个人批准。`,
        )
      : say(
          `This decision by ${own.approver} was already recorded, and its comment cannot be changed.`,
          `${own.approver} 的这一决定此前已记录，意见无法再修改。`,
        );
  if (row.status === 'pending') return undefined;
  if (row.status === 'expired')
    return say(
      'Your decision was not recorded: the request had expired, so the call was denied.',
      '你的决定未被记录：该请求已过期，调用已被拒绝。',
    );
  const last = votesOf(row).at(-1)?.approver;
  return say(
    `Your decision was not recorded: the request was already ${row.status} by ${last}.`,
    `你的决定未被记录：该请求此前已由 ${last} 处理。`,
  );
}

/**
 * Records one person's decision, and is safe to repeat. Writers take turns, so of two people who settle a request at once
 * the later gets a 409.
 */
export async function decide(
  { db, traces, redactor }: Host,
  id: string,
  asked: DecisionRequest,
  caller: Caller | null,
): Promise<void> {
  const approver = caller?.name ?? typedName(asked.approver ?? '', redactor);
  const request = await approvalTables(db.read)
    .selectFrom('approvals')
    .select(['session_id', 'agent', 'environment'])
    .where('id', '=', id)
    .executeTakeFirst();
  if (!request || !isWithin(reachOf(caller, 'approve', 'view'), request)) notFound(NO_SUCH_REQUEST);
  const reach = reachOf(caller, 'approve');
  if (!isWithin(reach, request)) refuseBeyond(reach, say('Deciding this request', '审批这条请求'));
  const comment = asked.comment ? (await traces.hiderOf(request.session_id))(redactor.text(asked.comment)) : null;

  const obstacle = await db.write(async (trx) => {
    const row = (await settleRow(trx, id)) ?? notFound(NO_SUCH_REQUEST);
    const nowMs = Date.now();
    const vote = { approver, approved: asked.decision === 'approve', comment, at: new Date(nowMs).toISOString() };
    const own = votesOf(row).findLast((each) => personOf(each.approver) === personOf(approver));
    if (own && repeats(vote, own)) return undefined;
    const found = obstacleTo(vote, own, row);
    // Returned, not thrown, so that an expiry which `settleRow` has just found is committed.
    if (found) return found;

    const votes = [...votesOf(row), vote];
    const outcome = vote.approved ? 'approved' : 'rejected';
    const settles = !vote.approved || votes.length >= row.approvers_needed;
    await updateRow(trx, row, { votes: JSON.stringify(votes), ...(settles && { status: outcome, decided_ms: nowMs }) });
    const { tool, rule } = toItem(row);
    const details = { id, tool, rule, status: settles ? outcome : 'pending' };
    await recordAudit(trx, { actor: approver, action: `${row.kind}.${outcome}`, details });
    return undefined;
  });
  if (obstacle) throw new UserError(obstacle, { status: 409 });
}
