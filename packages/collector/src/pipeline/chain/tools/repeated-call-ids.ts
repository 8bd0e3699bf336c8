// Some servers give several tool calls one id, such as `call_0`.
import type { ChatMessage, ToolCallPart, ToolResultPart } from '../../dialects/messages/chat-message.ts';

interface Exchange {
  askedIn: ChatMessage | null;
  names: string[];
  results: ToolResultPart[];
}

/** For each call id, the latest message that asked under it, and the results since. */
function exchangesIn(history: readonly ChatMessage[]): Map<string | null, Exchange> {
  const exchanges = new Map<string | null, Exchange>();
  for (const message of history) {
    for (const part of message.parts) {
      if (part.type !== 'tool_call' && part.type !== 'tool_result') continue;
      let exchange = exchanges.get(part.callId);
      if (!exchange || (part.type === 'tool_call' && exchange.askedIn !== message)) {
        exchange = { askedIn: message, names: [], results: [] };
        exchanges.set(part.callId, exchange);
      }
      if (part.type === 'tool_call') exchange.names.push(part.name);
      else exchange.results.push(part);
    }
  }
  return exchanges;
}

/** The result that a history gives to each request of one reply. Requests that share an id are answered in order. */
export function resultsFor(
  requests: readonly (ToolCallPart | null)[],
  history: readonly ChatMessage[],
): (ToolResultPart | undefined)[] {
  const exchanges = exchangesIn(history);
  return requests.map((request) => {
    const exchange = request ? exchanges.get(request.callId) : undefined;
    if (!request || !exchange) return undefined;
    const { names, results } = exchange;
    if (names.length > 1) return results.shift();
    // The result of another tool answers an earlier call of the same id.
    return names.length === 0 || names[0] === request.name ? results.at(-1) : undefined;
  });
}
