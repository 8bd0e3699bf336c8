import { description, parameters, refund } from '../shop.js';

const tools = [{ type: 'function', function: { name: 'refund', description, parameters } }];

export function buildAgent() {
  const url = `${process.env.OPENAI_BASE_URL}/chat/completions`;
  const headers = { authorization: `Bearer ${process.env.OPENAI_API_KEY}`, 'content-type': 'application/json' };
  return async (question) => {
    const messages = [{ role: 'user', content: question }];
    for (;;) {
      const body = JSON.stringify({ model: 'gpt-4o-mini', messages, tools });
      const response = await fetch(url, { method: 'POST', headers, body });
      if (!response.ok) throw new Error(await response.text());
      const { message } = (await response.json()).choices[0];
      if (!message.tool_calls?.length) return message.content;
      messages.push(message);
      for (const call of message.tool_calls) {
        messages.push({ role: 'tool', tool_call_id: call.id, content: refund(JSON.parse(call.function.arguments)) });
      }
    }
  };
}
