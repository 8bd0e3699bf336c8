import Anthropic from '@anthropic-ai/sdk';
import { description, parameters, refund } from '../shop.js';

const tools = [{ name: 'refund', description, input_schema: parameters }];

export const connect = () => new Anthropic();

export function buildAgent(anthropic = connect()) {
  return async (question) => {
    const messages = [{ role: 'user', content: question }];
    const request = { model: 'claude-haiku-4-5', max_tokens: 500, messages, tools };
    for (;;) {
      const { content, stop_reason } = await anthropic.messages.create(request);
      if (stop_reason !== 'tool_use') return content.map(({ text = '' }) => text).join('');
      const results = content
        .filter(({ type }) => type === 'tool_use')
        .map(({ id, input }) => ({ type: 'tool_result', tool_use_id: id, content: refund(input) }));
      messages.push({ role: 'assistant', content }, { role: 'user', content: results });
    }
  };
}
