import { openai } from '@ai-sdk/openai';
import { Agent } from '@mastra/core/agent';
import { createTool } from '@mastra/core/tools';
import { z } from 'zod';
import { description, refund } from '../shop.js';

const schema = z.object({ order: z.string(), amount: z.number() });

export function buildAgent() {
  const agent = new Agent({
    id: 'support',
    name: 'Support',
    instructions: 'You help the customers of a shop.',
    model: openai('gpt-4o-mini'),
    tools: {
      refund: createTool({ id: 'refund', description, inputSchema: schema, execute: async (args) => refund(args) }),
    },
  });
  return async (question) => (await agent.generate(question)).text;
}
