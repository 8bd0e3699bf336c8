import { expect, test } from 'vitest';
import { planAt } from './plan-at.ts';
import { buildRecording } from './recording.ts';
import { sampleTurn } from './sample-turn.ts';

function statusesByFrame(steps) {
  const recording = buildRecording([sampleTurn('a', steps)]);
  return recording.frames.map((frame) =>
    planAt(recording, frame)
      ?.items.map(({ id, status }) => `${id} ${status}`)
      .join(', '),
  );
}

test('shows each item as it stood at the playhead, never as it ended', () => {
  const items = [
    { id: 'pay', status: 'done', settledBy: 'second-try' },
    { id: 'mail', status: 'never_reached', settledBy: null },
  ];
  expect(
    statusesByFrame([
      { id: 'ask', kind: 'input' },
      { id: 'plan', kind: 'plan', items },
      { id: 'check', kind: 'verdict', outcome: 'escalate', enforced: true, toolStepId: 'first-try' },
      { id: 'first-try', kind: 'tool', planItemId: 'pay', error: 'timeout' },
      { id: 'second-try', kind: 'tool', planItemId: 'pay' },
      { id: 'say', kind: 'answer' },
    ]),
  ).toEqual([
    undefined,
    'pay pending, mail pending',
    'pay waiting, mail pending',
    'pay failed, mail pending',
    'pay done, mail pending',
    'pay done, mail never_reached',
  ]);
});

test('shows an item as waiting until a person rejects it', () => {
  expect(
    statusesByFrame([
      { id: 'plan', kind: 'plan', items: [{ id: 'pay', status: 'blocked', settledBy: 'ask' }] },
      { id: 'check', kind: 'verdict', outcome: 'escalate', enforced: true, approvalStepId: 'ask' },
      { id: 'ask', kind: 'approval', outcome: 'rejected' },
    ]),
  ).toEqual(['pay pending', 'pay waiting', 'pay blocked']);
});

test('grows an inferred plan as the model asks for more', () => {
  const plan = (id, status) => ({
    id: `plan-${id}`,
    kind: 'plan',
    inferred: true,
    items: [{ id, status, settledBy: `run-${id}` }],
  });
  expect(
    statusesByFrame([
      plan('1', 'done'),
      { id: 'run-1', kind: 'tool' },
      plan('2', 'failed'),
      { id: 'run-2', kind: 'tool' },
    ]),
  ).toEqual(['1 pending', '1 done', '1 done, 2 pending', '1 done, 2 failed']);
});

test('returns to the caller’s plan after a sub-agent', () => {
  const subAgent = { name: 'helper', depth: 1 };
  const plan = (id) => ({ id, kind: 'plan', items: [{ id, status: 'done', settledBy: id }] });
  expect(
    statusesByFrame([
      plan('outer'),
      { id: 'in', kind: 'input', subAgent },
      { ...plan('inner'), subAgent },
      { id: 'out', kind: 'answer' },
    ]),
  ).toEqual(['outer done', 'outer done', 'inner done', 'outer done']);
});

test('keeps a plan in force past one that lists nothing', () => {
  expect(
    statusesByFrame([
      { id: 'plan', kind: 'plan', items: [{ id: 'pay', status: 'done', settledBy: 'call' }] },
      { id: 'thought', kind: 'plan', items: [] },
      { id: 'call', kind: 'tool', planItemId: 'pay' },
    ]),
  ).toEqual(['pay pending', 'pay pending', 'pay done']);
});

test('shows an item as waiting no longer once a person has answered', () => {
  expect(
    statusesByFrame([
      { id: 'plan', kind: 'plan', items: [{ id: 'pay', status: 'done', settledBy: 'call' }] },
      { id: 'check', kind: 'verdict', outcome: 'escalate', enforced: true, toolStepId: 'call' },
      { id: 'ask', kind: 'approval', outcome: 'approved', verdictStepId: 'check' },
      { id: 'call', kind: 'tool', planItemId: 'pay' },
    ]),
  ).toEqual(['pay pending', 'pay waiting', 'pay pending', 'pay done']);
});
