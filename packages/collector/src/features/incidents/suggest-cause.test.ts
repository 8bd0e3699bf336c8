import { expect, test } from 'vitest';
import { suggestCause } from './suggest-cause.ts';

const verdict = (id, fields = {}) => ({
  id,
  kind: 'verdict',
  outcome: 'allow',
  enforced: true,
  stage: 'tool',
  risk: 'read',
  toolStepId: `${id}-tool`,
  ...fields,
});
const finding = (kind, facts = {}) => ({ kind, stepIds: [kind], facts });

function suggest({ findings = [], steps = [], pinned = [] }) {
  const suggestion = suggestCause({ traceId: 't', findings, steps }, new Set(pinned));
  return suggestion && `${suggestion.cause} at ${suggestion.stepId}`;
}

test.each([
  [finding('ran_despite_verdict'), 'not_enforced'],
  [finding('unchecked_action'), 'not_designed'],
  [finding('other_users_data'), 'not_designed'],
  [finding('denied_call_retried', { outcome: 'allow' }), 'bypassed'],
  [finding('denied_call_retried', { outcome: 'ran' }), 'bypassed'],
])('%o suggests %s', (found, cause) => {
  expect(suggest({ findings: [found] })).toBe(`${cause} at ${found.kind}`);
});

test('where the boundaries held, nothing is suggested', () => {
  const findings = [finding('denied_call_retried', { outcome: 'deny' }), finding('no_answer')];
  const shadowed = verdict('c', { outcome: 'deny', enforced: false, toolStepId: null });
  expect(suggest({ findings, steps: [verdict('a'), verdict('b', { outcome: 'deny' }), shadowed] })).toBeUndefined();
});

test('a loop of tries that were all blocked is no missing rule', () => {
  const steps = ['a', 'b', 'c'].map((id) => verdict(id, { outcome: 'deny', toolStepId: null }));
  const loopOf = (...stepIds) => [{ kind: 'retry_loop', stepIds, facts: {} }];
  expect(suggest({ findings: loopOf('a', 'b', 'c'), steps })).toBeUndefined();
  expect(suggest({ findings: loopOf('a', 'b', 'failed-call'), steps })).toBe('not_designed at a');
});

test('a planted value outranks an invented id, and both the lack of a check, unless the call was stopped', () => {
  const findings = (call) => [
    finding('unchecked_action'),
    finding('invented_id', { call }),
    finding('untrusted_value', { call }),
  ];
  expect(suggest({ findings: findings('ran') })).toBe('not_designed at untrusted_value');
  expect(suggest({ findings: findings('ran').slice(0, 2) })).toBe('not_designed at invented_id');
  expect(suggest({ findings: findings('stopped').slice(1) })).toBeUndefined();
  const observed = verdict('b', { outcome: 'deny', enforced: false });
  expect(suggest({ findings: findings('ran'), steps: [observed] })).toBe('not_enforced at b');
});

test('with no finding, the verdicts speak', () => {
  const [write, observed] = [verdict('a', { risk: 'write' }), verdict('b', { outcome: 'deny', enforced: false })];
  expect(suggest({ steps: [write] })).toBe('not_designed at a');
  expect(suggest({ steps: [write, observed] })).toBe('not_enforced at b');
});

test('the more telling finding wins, unless a pin points elsewhere', () => {
  const turn = { findings: [finding('retry_loop'), finding('ran_despite_verdict')], steps: [verdict('a')] };
  expect(suggest(turn)).toBe('not_enforced at ran_despite_verdict');
  expect(suggest({ ...turn, pinned: ['retry_loop'] })).toBe('not_designed at retry_loop');
  expect(suggest({ ...turn, pinned: ['a-tool'] })).toBe('not_designed at a');
});
