import { createOpenAI } from '@ai-sdk/openai';
import { ChatOpenAI } from '@langchain/openai';
import { Agent, tool as agentsTool, run, setTraceProcessors } from '@openai/agents';
import { tool as aiTool, generateText, stepCountIs } from 'ai';
import { createAgent, tool as langChainTool } from 'langchain';
import { z } from 'zod';
import { CLIENTS, converse } from '../wire/conversations.ts';
import { SHOP } from './shop.ts';

setTraceProcessors([]);

/** The default makes what a hook sees differ from what the model wrote. */
const schema = z.object({ order: z.string().optional(), to: z.string().optional(), note: z.string().default('') });
const entries = Object.entries(SHOP).map(([name, execute]) => [name, async (args) => execute(args)]);

export const agentsTools = () =>
  entries.map(([name, execute]) =>
    agentsTool({ name, description: name, strict: false, parameters: { type: 'object', properties: {} }, execute }),
  );

/** Each starts a conversation that keeps its history as its library's guides do, and gives the function that adds a turn. */
export const FRAMEWORKS = {
  'Vercel AI'() {
    const tools = Object.fromEntries(
      entries.map(([name, execute]) => [name, aiTool({ inputSchema: schema, execute })]),
    );
    const messages = [];
    return async (content) => {
      messages.push({ role: 'user', content });
      const model = createOpenAI().chat('gpt-4o-mini');
      messages.push(...(await generateText({ model, tools, messages, stopWhen: stepCountIs(20) })).responseMessages);
    };
  },
  LangChain() {
    const tools = entries.map(([name, execute]) => langChainTool(execute, { name, schema }));
    const agent = createAgent({ model: new ChatOpenAI({ model: 'gpt-4o-mini' }), tools });
    let messages = [];
    return async (content) => {
      ({ messages } = await agent.invoke({ messages: [...messages, { role: 'user', content }] }));
    };
  },
  'OpenAI Agents'() {
    const agent = new Agent({ name: 'Support', model: 'gpt-4o-mini', tools: agentsTools() });
    let history = [];
    return async (content) => {
      ({ history } = await run(agent, [...history, { role: 'user', content }]));
    };
  },
};

const execute = (name, args) => SHOP[name](args);
export const LOOPS = Object.fromEntries(
  Object.keys(CLIENTS).flatMap((name) => [
    [name, () => converse(name, { execute }).say],
    [`${name}, streamed`, () => converse(name, { execute, stream: true }).say],
  ]),
);
