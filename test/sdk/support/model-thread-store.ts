import { Rejection } from './model-content.ts';

/** Anthropic's threads, which its tool runner uses. A request that continues one sends only the new messages. */
export class ThreadStore {
  #threads = new Map();

  /** `body` is the request as `expand` returned it. */
  keep({ thread, tools, messages }, { id, role, content }) {
    if (thread) this.#threads.set(id, { tools, messages: [...messages, { role, content }] });
  }

  /** The request with all that the model would see. */
  expand(body) {
    if (body.thread?.type !== 'continue') return body;
    const id = body.thread.previous_message_id;
    const held = this.#threads.get(id);
    if (!held) throw new Rejection(`No thread was found for previous_message_id ${id}.`, { status: 404 });
    return { tools: held.tools, ...body, messages: [...held.messages, ...body.messages] };
  }
}
