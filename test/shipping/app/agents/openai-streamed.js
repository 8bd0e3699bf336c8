import OpenAI from 'openai';
import { description, parameters, refund } from '../shop.js';

const tools = [{ type: 'function', function: { name: 'refund', description, parameters } }];

async function readMessage(stream) {
  const message = { role: 'assistant', content: '', tool_calls: [] };
  for await (const { choices } of stream) {
    message.content += choices[0]?.delta.content ?? '';
    for (const { index, id, function: piece } of choices[0]?.delta.tool_calls ?? []) {
      message.tool_calls[index] ??= { id, type: 'function', function: { name: piece.name, arguments: '' } };
      message.tool_calls[index].function.arguments += piece.arguments ?? '';
    }
  }
  return message;
}

export const connect = () => new OpenAI();

export function buildAgent(openai = connect()) {
  return async (question) => {
    const messages = [{ role: 'user', content: question }];
    const request = { model: 'gpt-4o-mini', messages, tools, stream: true, stream_options: { include_usage: true } };
    for (;;) {
      const message = await readMessage(await openai.chat.completions.create(request));
      if (message.tool_calls.length === 0) return message.content;
      messages.push(message);
      for (const call of message.tool_calls) {
        messages.push({ role: 'tool', tool_call_id: call.id, content: refund(JSON.parse(call.function.arguments)) });
      }
    }
  };
}
