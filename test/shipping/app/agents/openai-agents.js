import { Agent, run, tool } from '@openai/agents';
import { z } from 'zod';
import { description, refund } from '../shop.js';

const schema = z.object({ order: z.string(), amount: z.number() });

export function buildAgent() {
  const tools = [tool({ name: 'refund', description, parameters: schema, execute: refund })];
  const agent = new Agent({ name: 'Support', model: 'gpt-4o-mini', tools });
  return async (question) => (await run(agent, question)).finalOutput;
}
