import { expect, test } from 'vitest';
import { asJudged } from './as-judged.ts';

const said = (path: string, value: string) => ({ path, value, from: 'user' as const, traceId: 't', stepId: 's' });

test('a verdict borrows the origins of the values that it judged, and of no others', () => {
  const ran = [said('amount', '1200'), said('to', 'B-22'), said('added', 'C-33'), said('body.id', 'D-44')];
  const judged = '{"amount":1200.0,"to":"A-11","body":"{\\"id\\":\\"D-44\\"}"}';
  expect(asJudged(ran, judged).map(({ path, from }) => `${path} ${from}`)).toEqual([
    'amount user',
    'to unknown',
    'body.id user',
  ]);
});
