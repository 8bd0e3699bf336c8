import { describe, expect, test } from 'vitest';
import { stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

/** Only the attributes that an approval must have. */
const approval = (id: string, outcome?: string) => ({
  'decision.segment': 'verdict',
  'decision.approval.id': id,
  'decision.approval.outcome': outcome,
});
const asked = () => trace().verdict('escalate', 'refund', { call: 'c1' });

describe('an approval with no call id', () => {
  test.each(['approval refund', 'approval', 'approval request'])('named "%s" releases the escalated call', (name) => {
    const turn = asked().span(name, approval('a1', 'approved')).tool('refund', { call: 'c1' }).root().turn();
    expect(turn).toMatchObject({ status: 'completed', findings: [], warnings: [] });
    expect(stepsOf(turn, 'approval')).toMatchObject([{ tool: 'refund', callId: 'c1' }]);
  });

  test('goes to the escalations of its tool in their order', () => {
    const turn = asked()
      .verdict('escalate', 'email', { call: 'c2' })
      .verdict('escalate', 'refund', { call: 'c3' })
      .span('approval refund', approval('a1', 'rejected'))
      .span('approval refund', approval('a2', 'approved'))
      .root()
      .turn();
    expect(stepsOf(turn, 'approval').map(({ callId }) => callId)).toEqual(['c1', 'c3']);
    expect(turn.status).toBe('waiting');
  });

  test('that is reported while pending and again when decided stops waiting', () => {
    const pending = asked().span('approval refund', approval('a1'));
    const turn = pending
      .span('approval refund', approval('a1', 'approved'))
      .tool('refund', { call: 'c1' })
      .root()
      .turn();
    expect(turn).toMatchObject({ status: 'completed', findings: [] });
  });

  test('that rejects a call which then runs is still a finding', () => {
    const turn = asked().span('approval refund', approval('a1', 'denied')).tool('refund', { call: 'c1' }).root().turn();
    expect(turn.findings.map(({ kind }) => kind)).toEqual(['ran_despite_verdict']);
  });

  test('in a later turn of the session answers by its tool', () => {
    const session = { 'gen_ai.conversation.id': 's1' };
    const question = asked().root(session).project().waits;
    const later = trace().span('approval refund', approval('a1', 'approve')).root(session).project().waits;
    const answer = later.find(({ call }) => question.some((wait) => wait.call === call));
    const turn = asked()
      .root(session)
      .turn({ laterDecisions: [{ ...answer, traceId: 'b'.repeat(32) }] });
    expect([turn.status, stepsOf(turn, 'approval')[0].outcome]).toEqual(['completed', 'approved']);
  });
});

describe('an outcome in the application’s own words', () => {
  test.each([
    ['approved', ['approve', 'APPROVED', 'accept', 'granted', 'allow', 'yes', true, '通过']],
    ['rejected', ['deny', 'denied', 'reject', 'Declined', 'not approved', 'no', false, '拒绝']],
    ['expired', ['timeout', 'timed-out']],
    ['pending', ['pending', 'waiting', '']],
  ])('makes an approval %s', (outcome, words) => {
    for (const word of words) {
      const turn = asked().approval(word, 'refund').root().turn();
      expect([stepsOf(turn, 'approval')[0].outcome, turn.warnings], String(word)).toEqual([outcome, []]);
    }
  });

  test.each([
    ['allow', ['allowed', 'permit', 'pass']],
    ['deny', ['denied', 'BLOCK', 'rejected']],
    ['escalate', ['require_approval', 'needs review']],
  ])('makes a verdict %s', (outcome, words) => {
    for (const word of words)
      expect(stepsOf(trace().verdict(word, 'refund').root().turn(), 'verdict'), word).toMatchObject([{ outcome }]);
  });

  test('that is not known is not guessed, and the turn says so', () => {
    const approved = asked().approval('perhaps', 'refund').root().turn();
    expect(approved).toMatchObject({ status: 'completed', warnings: ['unknown_outcome'] });
    expect(stepsOf(approved, 'approval')[0].outcome).toBe('unknown');
    const checked = trace().verdict('perhaps', 'refund').root().turn();
    expect([stepsOf(checked, 'verdict'), checked.warnings]).toEqual([[], ['unknown_outcome']]);
  });
});
