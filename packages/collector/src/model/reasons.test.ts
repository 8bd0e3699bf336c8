import { expect, test } from 'vitest';
import { describeOverrun, describeUse } from '../../../sdk/src/guard/budgets/wind-down.ts';
import { GAPS as GUARD_GAPS } from '../../../sdk/src/guard/history/bounds.ts';
import { GAPS } from '../pipeline/origins/session-texts.ts';
import { reasonIn } from './reasons.ts';

test.each([
  [describeUse({ scope: 'turn', name: 'tool_calls', used: 8, limit: 8 }), '本轮已用 8，上限为 8 次工具调用'],
  [
    describeOverrun({ scope: 'day', name: 'cost', used: 2.5, limit: 2, currency: 'CNY' }),
    '这次调用会使当天的用量达到 2.5 CNY，超过上限 2',
  ],
  ['The role a is barred from b. It was taken out of the request', '角色 a 被禁止使用 b。已将该工具从请求中移除'],
  ['Not approved: the turn was stopped.', '未获批准：本轮已被中止。'],
])('%s is told in Chinese', (english, chinese) => {
  expect([reasonIn('en', english), reasonIn('zh', english)]).toEqual([english, chinese]);
});

test.each([...Object.values(GUARD_GAPS), ...Object.values(GAPS)])('that %s is told in Chinese', (gap) => {
  const reason = `The rule 1 could not be evaluated: it needs the session's history, and ${gap}`;
  expect(reasonIn('zh', reason)).not.toMatch(/[a-z]/);
});

test("an author's reason stays, also where it reads like a part of one of Navlog's", () => {
  expect(reasonIn('zh', 'The receipt is missing')).toBe('The receipt is missing');
});
