import { expect, test } from 'vitest';
import { buildRecording } from './recording.ts';
import { sampleTurn } from './sample-turn.ts';
import { stopOfOutput } from './stopped-output.ts';

const call = (id) => ({ id, kind: 'model', usage: null, cost: null });
const verdict = (fields) => ({
  id: 'stop',
  kind: 'verdict',
  outcome: 'deny',
  enforced: true,
  tool: null,
  stage: 'output',
  ...fields,
});

test.each([
  ['a block after other checks', [verdict({ id: 'pass', outcome: 'allow' }), verdict()], 'stop'],
  ['no would-block', [verdict({ enforced: false })], undefined],
  ['no block of the next input', [verdict({ stage: 'input' })], undefined],
  ['no block of a later call', [call('second'), verdict()], undefined],
])('what stops a call’s output is %s', (_, later, id) => {
  const recording = buildRecording([sampleTurn('a', [call('first'), ...later])]);
  expect(stopOfOutput(recording, recording.frames[0])?.step.id).toBe(id);
});
