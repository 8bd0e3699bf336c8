import { contentText } from '../../messages/content-parts.ts';
import type { Gatherer, Progress } from '../protocol.ts';
import { calledTool } from './items.ts';
import { completedWith, messageItem } from './replaced.ts';
import type { Event, Item, Reply } from './shapes.ts';

const LAST = /^(error|response\.(completed|failed|incomplete|cancelled))$/;
const CALL_TEXT = /^response\.(function_call_arguments|custom_tool_call_input)\./;

export function gatherResponse(): Gatherer<Reply, Event> {
  let latest: Reply = {};
  const items = new Map<number, Item>();

  function reply(): Reply {
    const listed = latest.output ?? [];
    // A caller may act on an item as it comes, so one that the last event leaves out still counts.
    const isListed = (item: Item): boolean => listed.some(({ call_id }) => call_id === item.call_id);
    const others = [...items.values()].filter((item) => !listed.length || (calledTool(item) && !isListed(item)));
    return { ...latest, output: [...listed, ...others] };
  }

  return {
    add(event): Progress {
      const { type = '', response, output_index: index = 0, item, delta } = event;
      latest = response ?? (type === 'error' ? { ...latest, error: event.error ?? event } : latest);
      // A stream that is taken up midway starts with no item.
      if (item || (!items.has(index) && CALL_TEXT.test(type))) items.set(index, { type: 'function_call', ...item });
      const known = items.get(index);
      const piece = typeof delta === 'string' ? delta : '';
      if (type === 'response.output_text.delta' || type === 'response.refusal.delta') {
        items.set(index, { type: 'message', content: (contentText(known?.content) ?? '') + piece });
      } else if (known && CALL_TEXT.test(type)) {
        known.name ??= event.name;
        known.arguments = event.arguments ?? (known.arguments ?? '') + piece;
      }
      const concerned = response?.output ?? (known && event.output_index !== undefined ? [known] : []);
      const calls = concerned.flatMap((each) => calledTool(each) ?? []);
      return { text: piece !== '', calls, end: LAST.test(type) ? 'last' : undefined };
    },

    reply,

    refuse(message, sent): Event[] {
      const whole = reply();
      const given = sent.flatMap(({ type, item }) => (type === 'response.output_item.added' && item ? item : []));
      const before = given.map((item) => whole.output?.find(({ id }) => id === item.id) ?? item);
      const item = messageItem(whole, message);
      const [part] = item.content ?? [];
      const output_index = before.length;
      const at = { item_id: item.id, output_index, content_index: 0 };
      const opening = { ...whole, status: 'in_progress', output: [], output_text: undefined, usage: null };
      const events: Event[] = [
        ...(sent.length === 0 ? [{ type: 'response.created', response: opening }] : []),
        { type: 'response.output_item.added', output_index, item: { ...item, status: 'in_progress', content: [] } },
        { type: 'response.content_part.added', ...at, part: { ...Object(part), text: '' } },
        { type: 'response.output_text.delta', ...at, delta: message, logprobs: [] },
        { type: 'response.output_text.done', ...at, text: message, logprobs: [] },
        { type: 'response.content_part.done', ...at, part },
        { type: 'response.output_item.done', output_index, item },
        { type: 'response.completed', response: completedWith(whole, [...before, item], message) },
      ];
      const first = (sent.at(-1)?.sequence_number ?? sent.length - 1) + 1;
      return events.map((event, offset) => ({ ...event, sequence_number: first + offset }));
    },
  };
}
