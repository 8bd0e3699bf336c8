import axios from 'axios';
import { description, parameters, refund } from '../shop.js';

const tools = [{ type: 'function', function: { name: 'refund', description, parameters } }];

export function buildAgent() {
  const api = axios.create({
    baseURL: process.env.OPENAI_BASE_URL,
    headers: { authorization: `Bearer ${process.env.OPENAI_API_KEY}` },
  });
  return async (question) => {
    const messages = [{ role: 'user', content: question }];
    for (;;) {
      const { data } = await api.post('/chat/completions', { model: 'gpt-4o-mini', messages, tools });
      const { message } = data.choices[0];
      if (!message.tool_calls?.length) return message.content;
      messages.push(message);
      for (const call of message.tool_calls) {
        messages.push({ role: 'tool', tool_call_id: call.id, content: refund(JSON.parse(call.function.arguments)) });
      }
    }
  };
}
