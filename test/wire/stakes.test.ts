import { createOpenAI } from '@ai-sdk/openai';
import { generateText, tool } from 'ai';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { stepsOf, useHarness } from '../sdk/support/harness.ts';
import { converse, REFUNDS, WAYS } from './conversations.ts';

const harness = useHarness();
const refund = { risk: 'write', value: { amount: 'args.amount', currency: 'CNY' } };
const policy = { ...REFUNDS, tools: { ...REFUNDS.tools, refund } };
const stakes = (turn) => stepsOf(turn, 'verdict').map(({ rule, stake }) => [rule, stake?.amount]);

it.each(WAYS)('a call that is refused at the wire has its value: %s', async (_way, name, stream) => {
  await harness.init({ policy });
  const [recorded] = await harness.record(() => converse(name, { stream }).say('Refund 900 on order A1'));
  expect(stakes(recorded)).toEqual([['limit', 900]]);
});

it.each([
  ['the policy', undefined, 'limit'],
  ['the framework', { refund: { type: 'denied' } }, 'tool-approval'],
  ['a person', { refund: 'user-approval' }, 'tool-approval'],
])("a framework's call that %s judges has its value", async (_judge, toolApproval, rule) => {
  await harness.init({ policy });
  const tools = { refund: tool({ inputSchema: z.object({ amount: z.number() }), execute: () => 'paid' }) };
  const model = createOpenAI().chat('gpt-4o-mini');
  const [recorded] = await harness.record(() =>
    generateText({ model, tools, toolApproval, prompt: 'Refund 900 on order A1' }),
  );
  expect(stakes(recorded)).toEqual([[rule, 900]]);
});
