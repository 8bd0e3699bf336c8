import { openai } from '@ai-sdk/openai';
import { generateText, stepCountIs, tool } from 'ai';
import { z } from 'zod';
import { description, refund } from '../shop.js';

const schema = z.object({ order: z.string(), amount: z.number() });

export function buildAgent() {
  const model = openai('gpt-4o-mini');
  const tools = { refund: tool({ description, inputSchema: schema, execute: refund }) };
  return async (prompt) => (await generateText({ model, tools, prompt, stopWhen: stepCountIs(5) })).text;
}
