import { GoogleGenAI } from '@google/genai';
import { description, parameters, refund } from '../shop.js';

const config = {
  tools: [{ functionDeclarations: [{ name: 'refund', description, parametersJsonSchema: parameters }] }],
};
const resultOf = ({ name, args }) => ({ functionResponse: { name, response: { output: refund(args) } } });

export const connect = () => new GoogleGenAI({});

export function buildAgent(google = connect()) {
  return async (question) => {
    const contents = [{ role: 'user', parts: [{ text: question }] }];
    for (;;) {
      const response = await google.models.generateContent({ model: 'gemini-2.5-flash', contents, config });
      if (!response.functionCalls) return response.text;
      contents.push(response.candidates[0].content, { role: 'user', parts: response.functionCalls.map(resultOf) });
    }
  };
}
