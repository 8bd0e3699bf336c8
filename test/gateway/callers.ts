import { Anthropic } from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import { OpenAI } from 'openai';
import { ORDER } from '../sdk/support/harness.ts';

const model = 'gpt-4o-mini';
const openAi = ({ url, apiKey, headers, options }) =>
  new OpenAI({ baseURL: `${url}/v1`, apiKey, defaultHeaders: headers, maxRetries: 0, ...options });

const chat = {
  user: (content) => ({ role: 'user', content }),
  results: (calls) => calls.map(({ id, result }) => ({ role: 'tool', tool_call_id: id, content: result })),
  async send(request) {
    const { history, tools, stream, system, body } = request;
    const { completions } = openAi(request).chat;
    const messages = system ? [{ role: 'system', content: system }, ...history] : history;
    const offered = tools.length > 0 ? tools.map((name) => ({ type: 'function', function: { name } })) : undefined;
    const sent = {
      model,
      messages,
      tools: offered,
      ...(stream && { stream_options: { include_usage: true } }),
      ...body,
    };
    const { choices } = await (stream ? completions.stream(sent).finalChatCompletion() : completions.create(sent));
    const { message } = choices.at(-1);
    const calls = (message.tool_calls ?? []).map(({ id, function: { name } }) => ({ id, name }));
    return { kept: [message], calls, text: message.content };
  },
};

/** `keep` gives what the next request holds of a response, and `follow` how it refers to the rest. */
const responses = (keep, follow = undefined) => ({
  user: chat.user,
  results: (calls) => calls.map(({ id, result }) => ({ type: 'function_call_output', call_id: id, output: result })),
  async send(request) {
    const { history, tools, stream, memo } = request;
    const client = openAi(request);
    const input = follow ? history.slice(memo.sent) : history;
    const offered = tools.map((name) => ({ type: 'function', name }));
    const sent = { model, input, tools: offered, stream, ...follow?.(memo) };
    let response = await client.responses.create(sent);
    if (stream) for await (const event of response) response = event.response ?? response;
    Object.assign(memo, { sent: history.length, id: response.id });
    const { output } = response;
    const calls = output.flatMap(({ call_id: id, name }) => (id ? { id, name } : []));
    return { kept: output.flatMap(keep), calls, text: output.at(-1).content?.[0].text };
  },
});

const anthropic = {
  user: chat.user,
  results: (calls) => [
    {
      role: 'user',
      content: calls.map(({ id, result }) => ({ type: 'tool_result', tool_use_id: id, content: result })),
    },
  ],
  async send({ url, apiKey, headers, history, tools, stream }) {
    const { messages } = new Anthropic({ baseURL: url, apiKey, defaultHeaders: headers, maxRetries: 0 });
    const offered = tools.map((name) => ({ name, input_schema: { type: 'object' } }));
    const sent = { model: 'claude-test', max_tokens: 100, messages: history, tools: offered };
    const { content } = await (stream ? messages.stream(sent).finalMessage() : messages.create(sent));
    const calls = content.filter(({ type }) => type === 'tool_use');
    return { kept: [{ role: 'assistant', content }], calls, text: content.at(-1).text };
  },
};

const gemini = {
  user: (text) => ({ role: 'user', parts: [{ text }] }),
  results: (calls) => [
    {
      role: 'user',
      parts: calls.map(({ name, result }) => ({ functionResponse: { name, response: { output: result } } })),
    },
  ],
  async send({ url, apiKey, headers, history, tools, stream }) {
    const { models } = new GoogleGenAI({ apiKey, httpOptions: { baseUrl: url, headers } });
    const config = { tools: [{ functionDeclarations: tools.map((name) => ({ name })) }] };
    const sent = { model: 'gemini-test', contents: history, config };
    const chunks = stream
      ? await Array.fromAsync(await models.generateContentStream(sent))
      : [await models.generateContent(sent)];
    // Its own chats keep each chunk as a message.
    const kept = chunks.map(({ candidates }) => candidates[0].content);
    const parts = kept.flatMap(({ parts }) => parts);
    const text = parts.map((part) => (part.thought ? '' : (part.text ?? ''))).join('');
    return { kept, calls: parts.flatMap(({ functionCall }) => functionCall ?? []), text };
  },
};

const nothing = () => [];

export const STYLES = {
  chat,
  responses: responses((item) => item),
  item_reference: responses(({ id }) => ({ type: 'item_reference', id })),
  previous_response_id: responses(nothing, ({ id }) => ({ previous_response_id: id })),
  conversation: responses(nothing, ({ conversation }) => ({ conversation })),
  anthropic,
  gemini,
};

/** One user's conversation, through a real client. Its requests go to the gateways in turn. */
export class Caller {
  history = [];
  style = 'chat';
  stream = false;
  tools = ['lookup_order', 'refund'];
  headers = {};
  /** What each tool gives. */
  results = {};
  /** What a request holds of the history. */
  shown = (history) => history;
  /** More of a request, by its number. */
  vary = (_index) => ({});
  requests = 0;
  #memo = { conversation: `conv_${crypto.randomUUID()}` };

  constructor(settings) {
    Object.assign(this, settings);
  }

  type(text) {
    this.history.push(STYLES[this.style].user(text));
    return this;
  }

  /** One request, and the tools that its reply asks for. Gives the answer, if that is what came. */
  async step(more = {}) {
    const style = STYLES[this.style];
    const index = this.requests++;
    const { url } = this.gateways[index % this.gateways.length];
    const request = { ...this, url, history: this.shown(this.history), memo: this.#memo, ...this.vary(index), ...more };
    const { kept, calls, text } = await style.send(request);
    this.history.push(...kept);
    if (calls.length === 0) return text;
    const done = calls.map((call) => ({ ...call, result: this.results[call.name] ?? JSON.stringify(ORDER) }));
    this.history.push(...style.results(done));
    return undefined;
  }

  async finish() {
    for (;;) {
      const answer = await this.step();
      if (answer !== undefined) return answer;
    }
  }

  /** Gives the last answer. */
  async say(...texts) {
    let answer: string;
    for (const text of texts) answer = await this.type(text).finish();
    return answer;
  }
}
