import { messages } from './model-anthropic.ts';
import { chat } from './model-chat.ts';
import { gemini } from './model-gemini.ts';
import { responses } from './model-responses.ts';

/**
 * The four protocols, each pure. `whole(reply, id, body)` and `events(reply, id, body)` give a reply in that protocol,
 * `frame(event)` and `lastFrame` the text of its stream, and `check(body)` throws what the provider would reject.
 */
export const APIS = { completions: chat, responses, messages, gemini };
