// An application that records its own decisions may spell them as it does in its own code.

import { approves, type Outcome } from '@navlog/sdk/conventions';
import type { ApprovalStep } from '../../model/step.ts';
import { outcomeOf } from './outcome.ts';
import { label } from './values.ts';

const wordsFor = <Meaning>(lists: [Meaning, string][]): Map<string, Meaning> =>
  new Map(lists.flatMap(([meaning, words]) => words.split(' ').map((word) => [word, meaning])));

const GRANTED = 'accept accepted grant granted permit permitted authorized authorised 允许 通过 放行';
const REFUSED =
  'decline declined forbid forbidden disallow disallowed not_allowed not_approved block blocked 拒绝 拦截 阻止 禁止';
const AWAITED =
  'pending waiting requested open hold held escalate escalated in_review needs_review pending_approval approval_required awaiting_approval 待审批 待审核 等待 转人工';

const VERDICTS = wordsFor<Outcome>([
  ['allow', GRANTED],
  ['deny', REFUSED],
  ['escalate', AWAITED],
]);

const APPROVALS = wordsFor<ApprovalStep['outcome']>([
  ['approved', `${GRANTED} edit edited`],
  ['rejected', REFUSED],
  ['expired', 'expire expired timeout timed_out timedout lapsed 超时 过期 已超时 已过期'],
  ['pending', AWAITED],
  ['unknown', 'unknown'],
]);

const plain = (word: unknown): string => (label(word) ?? '').slice(0, 40).trim().toLowerCase().replace(/[ -]/g, '_');

/** Null for a word that is not known. */
export const verdictOutcomeOf = (word: unknown): Outcome | null => outcomeOf(word) ?? VERDICTS.get(plain(word)) ?? null;

/** Null for a word that is not known. */
export function approvalOutcomeOf(word: unknown): ApprovalStep['outcome'] | null {
  if (word === undefined || word === null || word === '') return 'pending';
  const known = APPROVALS.get(plain(word));
  const approved = known ? undefined : approves(word);
  return known ?? (approved === undefined ? null : approved ? 'approved' : 'rejected');
}
