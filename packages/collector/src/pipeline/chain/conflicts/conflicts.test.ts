import { describe, expect, test } from 'vitest';
import { START_MS, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const [MINUTE, HOUR] = [60_000, 3_600_000];
/** Options for a span that arrives this long after the turn began. */
const after = (ms, options = {}) => ({ call: 'c1', ...options, fields: { arrivedMs: START_MS + ms } });
const kinds = (turn) => turn.findings.map(({ kind }) => kind);
const outcomes = (turn, kind = 'approval') => stepsOf(turn, kind).map(({ outcome }) => outcome);
const by = (approver) => ({ 'decision.approval.approver': approver });

const asked = (outcome, ms = 100) =>
  trace()
    .verdict('escalate', 'refund', after(ms, { id: 'check' }))
    .approval(outcome, 'refund', after(ms, { id: 'answer', at: 20, ...by(outcome && 'lin') }))
    .root(after(ms + 1));

describe('a decision', () => {
  test('that is sent again with another outcome stays as it was, beside what the other said', () => {
    const turn = asked('rejected')
      .approval('approved', 'refund', after(HOUR, { id: 'answer', at: 20, ms: 9, ...by('lin') }))
      .turn();
    expect({ ...turn, conflicts: undefined, findings: [] }).toEqual(asked('rejected').turn());
    expect(turn.findings).toEqual([
      { kind: 'conflicting_record', stepIds: ['answer'], facts: { times: 1, counted: 'rejected', other: 'approved' } },
    ]);
    expect(turn.conflicts).toEqual([
      {
        stepId: 'answer',
        name: 'approval',
        kind: 'version',
        arrivedAt: '2026-06-01T12:00:00.100Z',
        otherArrivedAt: '2026-06-01T13:00:00.000Z',
        differences: [
          { field: 'outcome', counted: 'rejected', other: 'approved' },
          { field: 'end', counted: '2026-06-01T12:00:00.025Z', other: '2026-06-01T12:00:00.029Z' },
        ],
      },
    ]);
  });

  test.each([
    ['rejected', 'approved', { at: 20 }],
    ['rejected', 'approved', { at: 1, ...by('mei') }],
    ['rejected', 'approved', { at: 900, call: undefined }],
    ['approved', 'rejected', { at: 20, 'decision.approval.id': 'another' }],
    ['approved', undefined, { at: 20, 'decision.approval.id': 'another' }],
  ])('that is %s is not made %s by a new span with %j', (first, second, options) => {
    const turn = asked(first).approval(second, 'refund', after(1000, options)).turn();
    expect([outcomes(turn), turn.status]).toEqual([[first], 'completed']);
    expect(turn.conflicts).toMatchObject([{ stepId: 'answer', kind: 'decision' }]);
  });

  test('is not replaced by a second verdict on its call, nor by a back-dated copy', () => {
    const allowed = trace().verdict('allow', 'refund', after(100)).tool('refund', after(100)).root(after(101));
    const turn = allowed.verdict('deny', 'refund', after(1000, { at: 1 })).turn();
    expect([outcomes(turn, 'verdict'), kinds(turn)]).toEqual([['allow'], ['conflicting_record']]);
    expect(
      kinds(
        asked('rejected')
          .verdict('allow', 'refund', after(1000, { at: 900 }))
          .turn(),
      ),
    ).toEqual(['conflicting_record']);
    const copied = asked('approved').approval('approved', 'refund', after(1000, { at: 11, ...by('lin') }));
    expect(stepsOf(copied.turn(), 'approval')).toMatchObject([{ id: 'answer' }]);
  });

  test('may be followed by a second check, a second person, and the refusal of a resumed call', () => {
    const turn = trace()
      .verdict('allow', 'refund', after(10))
      .verdict('escalate', 'refund', after(20))
      .approval('approved', 'refund', after(30, { at: 30, ...by('lin') }))
      .approval('rejected', 'refund', after(40, { at: 30, ...by('mei') }))
      .root(after(50))
      .turn();
    expect([outcomes(turn), turn.conflicts]).toEqual([['approved', 'rejected'], undefined]);
    expect(
      asked('approved')
        .verdict('deny', 'refund', after(HOUR, { at: HOUR }))
        .turn().findings,
    ).toEqual([]);
  });

  test('shows its conflict however many other spans were changed, and a long value where it differs', () => {
    const built = trace();
    for (const end of ['sent', 'kept'])
      for (let index = 0; index < 60; index++)
        built.tool(
          `t${index}`,
          after(1, { id: `t${index}`, call: `t${index}`, at: 1, result: `${'x'.repeat(900)} ${end}` }),
        );
    built.verdict('deny', 'refund', after(1, { id: 'check' })).verdict('allow', 'refund', after(2, { id: 'check' }));
    const { conflicts, findings } = built.root().turn();
    expect([conflicts.length, conflicts[0].stepId, findings[0].stepIds]).toEqual([50, 'check', ['check']]);
    expect(conflicts[1].differences).toMatchObject([{ counted: expect.stringMatching(/^…x+ sent$/) }]);
  });
});

describe('a late decision', () => {
  test('is found when it was slipped into a turn that was long complete', () => {
    const ran = trace().tool('refund', after(100)).root(after(100));
    const turn = ran.verdict('allow', 'refund', after(HOUR, { at: 1, ms: 0 })).turn();
    expect([kinds(turn), stepsOf(turn, 'verdict')[0].lateMs]).toEqual([['late_decision'], HOUR - 1]);
  });

  test('is marked and no finding when its whole turn came late', () => {
    const turn = asked('approved', 24 * HOUR)
      .verdict('allow', 'lookup', after(24 * HOUR + 5000, { call: 'c2' }))
      .turn();
    expect([kinds(turn), stepsOf(turn, 'approval')[0].lateMs > 23 * HOUR]).toEqual([[], true]);
  });

  test('is not an approval that waited for hours, nor one that took a few retries', () => {
    const turn = asked(undefined)
      .approval('approved', 'refund', after(5 * HOUR + 9 * MINUTE, { at: 20, ms: 5 * HOUR }))
      .turn();
    expect([kinds(turn), outcomes(turn), stepsOf(turn, 'approval')[0].lateMs]).toEqual([[], ['approved'], undefined]);
  });

  test('may be reported when its run resumes, but not after its tool has run', () => {
    const resumed = (toolMs) =>
      asked(undefined)
        .approval('approved', 'refund', after(5 * HOUR, { at: 20, ms: MINUTE }))
        .tool('refund', after(toolMs, { at: toolMs }));
    expect(kinds(resumed(5 * HOUR).turn())).toEqual([]);
    expect(kinds(resumed(HOUR).turn())).toEqual(['late_decision']);
  });
});
