import OpenAI from 'openai';
import { description, parameters, refund } from '../shop.js';

const tools = [{ type: 'function', name: 'refund', description, parameters, strict: false }];

export const connect = () => new OpenAI();

export function buildAgent(openai = connect()) {
  return async (question) => {
    let next = { input: question };
    for (;;) {
      const response = await openai.responses.create({ model: 'gpt-4o-mini', tools, ...next });
      const calls = response.output.filter(({ type }) => type === 'function_call');
      if (calls.length === 0) return response.output_text;
      const input = calls.map((call) => ({
        type: 'function_call_output',
        call_id: call.call_id,
        output: refund(JSON.parse(call.arguments)),
      }));
      next = { previous_response_id: response.id, input };
    }
  };
}
