import type { Gatherer, Progress } from '../protocol.ts';
import { type ContentBlock, type Event, outlastsRefusal, type Reply } from './shapes.ts';

export function gatherMessage(): Gatherer<Reply, Event> {
  let whole: Reply = {};
  const blocks = new Map<number | undefined, ContentBlock>();
  const callsIn = (content: Array<ContentBlock | undefined>): string[] =>
    content.flatMap((block) => (block?.type === 'tool_use' ? (block.name ?? '') : []));

  return {
    add({ type, message, index, content_block, delta, usage, error }): Progress {
      if (message) {
        // The output is counted only at the end. Until then the figure is a placeholder.
        whole = { ...message, usage: message.usage && { ...message.usage, output_tokens: null } };
        for (const [at, block] of (message.content ?? []).entries()) blocks.set(at, { ...block });
        return { calls: callsIn(message.content ?? []) };
      }
      if (content_block) blocks.set(index, { ...content_block });
      if (delta?.stop_reason) whole.stop_reason = delta.stop_reason;
      if (error) whole.error = error;
      const counted = Object.entries(usage ?? {}).filter(([, count]) => count !== null);
      if (usage) whole.usage = { ...whole.usage, ...Object.fromEntries(counted) };
      const block = blocks.get(index);
      if (block && delta?.text) block.text = (block.text ?? '') + delta.text;
      if (block && delta?.thinking) block.thinking = (block.thinking ?? '') + delta.thinking;
      if (block && delta?.partial_json)
        block.input = (typeof block.input === 'string' ? block.input : '') + delta.partial_json;
      const end = type === 'message_stop' || error ? 'last' : type === 'message_delta' ? 'near' : undefined;
      return { text: Boolean(delta?.text ?? delta?.thinking), calls: callsIn([block]), end };
    },

    reply: () => ({ ...whole, content: [...blocks.values()] }),

    refuse(text, sent, held): Event[] {
      const places = new Map(sent.flatMap(({ content_block, index }) => (content_block ? [[index, index]] : [])));
      const events: Event[] = [];
      for (const event of held) {
        const { message, content_block, index } = event;
        if (message) events.push({ ...event, message: { ...message, content: [], stop_reason: null } });
        if (content_block && outlastsRefusal(content_block)) places.set(index, places.size);
        const place = places.get(index);
        if (place !== undefined) events.push({ ...event, index: place });
      }
      const index = places.size;
      const usage = held.findLast(({ type }) => type === 'message_delta')?.usage ?? { output_tokens: 0 };
      return [
        ...events,
        { type: 'content_block_start', index, content_block: { type: 'text', text: '' } },
        { type: 'content_block_delta', index, delta: { type: 'text_delta', text } },
        { type: 'content_block_stop', index },
        { type: 'message_delta', delta: { stop_reason: 'end_turn', stop_sequence: null }, usage },
        { type: 'message_stop' },
      ];
    },
  };
}
