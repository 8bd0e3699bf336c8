import { GoogleGenAI } from '@google/genai';
import { description, parameters, refund } from '../shop.js';

const config = {
  tools: [{ functionDeclarations: [{ name: 'refund', description, parametersJsonSchema: parameters }] }],
};
const resultOf = ({ name, args }) => ({ functionResponse: { name, response: { output: refund(args) } } });

export const connect = () => new GoogleGenAI({});

export function buildAgent(google = connect()) {
  return async (question) => {
    const chat = google.chats.create({ model: 'gemini-2.5-flash', config });
    let message = question;
    for (;;) {
      let text = '';
      const calls = [];
      for await (const chunk of await chat.sendMessageStream({ message })) {
        if (chunk.functionCalls) calls.push(...chunk.functionCalls);
        else text += chunk.text ?? '';
      }
      if (calls.length === 0) return text;
      message = calls.map(resultOf);
    }
  };
}
