import { ChatOpenAI } from '@langchain/openai';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';
import { description, refund } from '../shop.js';

const schema = z.object({ order: z.string(), amount: z.number() });

export function buildAgent() {
  const agent = createAgent({
    model: new ChatOpenAI({ model: 'gpt-4o-mini' }),
    tools: [tool(refund, { name: 'refund', description, schema })],
  });
  return async (question) => {
    const { messages } = await agent.invoke({ messages: [{ role: 'user', content: question }] });
    return messages.at(-1).text;
  };
}
