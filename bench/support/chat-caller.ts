import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import type { BenchModel, Pace } from './bench-model.ts';
import { type ChatMessage, exchangeAbout, historyOf, TOOLS } from './support-chat.ts';

let serial = 0;

/** One user's conversation, as an agent with no SDK holds it. Each call adds the reply, and the next a result or new words. */
export class ChatCaller {
  calls = 0;
  readonly #model: BenchModel;
  readonly #messages: ChatMessage[];
  #due: ChatMessage[] = [];

  constructor(model: BenchModel, historyBytes: number) {
    this.#model = model;
    this.#messages = historyOf(historyBytes, `C${++serial}-`);
  }

  /** The time until the first byte of the reply's body. Throws if the reply is not the model's. */
  async call(origin: string, pace: Pace): Promise<number> {
    const id = String(++serial);
    if (this.#due.length === 0) this.#due = exchangeAbout(`B${id}`, this.calls % 4 === 2 ? 'refund' : 'lookup_order');
    const [said, reply] = this.#due.splice(0, 2) as [ChatMessage, ChatMessage];
    const messages = [...this.#messages, said];
    const stream = pace === 'stream' || pace === 'long';
    const body = Buffer.from(JSON.stringify({ model: 'gpt-4o-mini', messages, tools: TOOLS, stream }));
    const headers = { 'content-type': 'application/json', authorization: 'Bearer none', 'x-request-id': id };
    this.#model.script.set(id, reply);

    const startMs = performance.now();
    const sent = request(`${origin}/${pace}/chat/completions`, { method: 'POST', headers }).end(body);
    const response: IncomingMessage = (await once(sent, 'response'))[0];
    let [firstMs, end] = [0, ''];
    response.setEncoding('utf8').on('data', (text: string) => {
      firstMs ||= performance.now() - startMs;
      end = end.slice(-2000) + text;
    });
    await once(response, 'end');

    if (!end.includes(JSON.stringify(reply))) throw new Error(`${origin} answered ${end}`);
    this.#model.script.delete(id);
    this.#messages.push(said, reply);
    this.calls++;
    return firstMs;
  }
}
