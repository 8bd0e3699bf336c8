import { expect, test } from 'vitest';
import { readAnswers } from './read-answers.ts';

test('reads the answers that have the guard’s shape, and passes over any other context', () => {
  const answers = [3, null, ['user', 'tool']].map((result) => ({ call: 'asked', result }));
  const history = { answers: [...answers, { call: 'odd', result: 'elsewhere' }, null], gap: 'it was evicted' };
  expect(readAnswers(JSON.stringify({ history }))).toEqual({ answers, gap: 'it was evicted' });
  for (const other of [null, 'null', '{"history":"long"}', '{"history":{"ans'])
    expect(readAnswers(other)).toEqual({ answers: [] });
});
