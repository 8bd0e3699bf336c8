import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ChatMessage } from './support-chat.ts';

/** The model's own time, in which earlier spans are sent. */
export const MODEL_MS = 10;
/** Between a stream's first word and the rest. A first token that was held would be this late. */
export const PAUSE_MS = 50;
export const TOKENS_PER_SECOND = 20;
/** Longer than the time between two snapshots of a running step. */
export const LONG_STREAM_MS = 35_000;

/** The first segment of a path. `whole` takes `MODEL_MS`, and `long` is a stream of `LONG_STREAM_MS`. */
export type Pace = 'whole' | 'instant' | 'stream' | 'long';

export interface BenchModel {
  /** It also takes spans, and keeps none. */
  origin: string;
  /** What to say to the request whose `x-request-id` is the key. */
  script: Map<string, ChatMessage>;
  stop(): void;
}

const ANSWER: ChatMessage = { role: 'assistant', content: 'Your refund is on its way.' };
const usage = { prompt_tokens: 25_000, completion_tokens: 1 };
const head = { id: 'chat-1', model: 'gpt-4o-mini' };
const event = (delta: object, finish_reason: string | null = null): string =>
  `data: ${JSON.stringify({ ...head, object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }], ...(finish_reason && { usage }) })}\n\n`;

/** A model on a loopback port of this process, which speaks OpenAI's chat API. */
export async function startBenchModel(): Promise<BenchModel> {
  const script = new Map<string, ChatMessage>();

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    await once(request.resume(), 'end');
    const pace = request.url?.split('/')[1];
    const message = script.get(String(request.headers['x-request-id'])) ?? ANSWER;
    const finish_reason = message.tool_calls ? 'tool_calls' : 'stop';
    if (pace === 'stream' || pace === 'long') {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(event({ reasoning_content: 'Well' }));
      if (pace === 'stream') await sleep(PAUSE_MS);
      else await think(response);
      response.end(`${event(message)}${event({}, finish_reason)}data: [DONE]\n\n`);
    } else if (pace === 'whole' || pace === 'instant') {
      // Finer than a timer.
      if (pace === 'whole') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, MODEL_MS);
      const choices = [{ index: 0, message, finish_reason }];
      response.setHeader('content-type', 'application/json').end(JSON.stringify({ ...head, choices, usage }));
    } else response.end(request.url === '/v1/traces' ? '' : '{}');
  }

  const server = createServer({ keepAliveTimeout: 75_000 }, answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, script, stop: () => server.close() };
}

async function think(response: ServerResponse): Promise<void> {
  const token = event({ reasoning_content: ' then' });
  const tokens = setInterval(() => response.write(token), 1000 / TOKENS_PER_SECOND);
  await sleep(LONG_STREAM_MS);
  clearInterval(tokens);
}
