import OpenAI from 'openai';
import { description, parameters, refund } from '../shop.js';

const tools = [{ type: 'function', function: { name: 'refund', description, parameters } }];

export const connect = () => new OpenAI();

export function buildAgent(openai = connect()) {
  return async (question) => {
    const messages = [{ role: 'user', content: question }];
    for (;;) {
      const { choices } = await openai.chat.completions.create({ model: 'gpt-4o-mini', messages, tools });
      const { message } = choices[0];
      if (!message.tool_calls?.length) return message.content;
      messages.push(message);
      for (const call of message.tool_calls) {
        messages.push({ role: 'tool', tool_call_id: call.id, content: refund(JSON.parse(call.function.arguments)) });
      }
    }
  };
}
