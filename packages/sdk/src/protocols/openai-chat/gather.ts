import { contentText } from '../../messages/content-parts.ts';
import type { Gatherer, Progress } from '../protocol.ts';
import type { Called, ChatMessage, Choice, Completion, ToolCall } from './shapes.ts';

export function gatherCompletion(): Gatherer<Completion, Completion> {
  const whole: Completion = {};
  const choices = new Map<number, Choice & { message: ChatMessage }>();
  return {
    add(chunk): Progress {
      whole.id ||= chunk.id;
      whole.model ||= chunk.model;
      whole.created ||= chunk.created;
      whole.service_tier = chunk.service_tier ?? whole.service_tier;
      whole.usage = chunk.usage ?? whole.usage;
      whole.error ??= chunk.error;
      const progress: Progress = { end: chunk.error ? 'last' : undefined };
      for (const { index = 0, delta, message, finish_reason, usage } of chunk.choices ?? []) {
        const choice = choices.get(index) ?? { message: {} };
        choices.set(index, choice);
        whole.usage = chunk.usage ?? usage ?? whole.usage;
        choice.finish_reason = finish_reason || choice.finish_reason;
        addDelta(choice.message, delta ?? message ?? {}, progress);
      }
      if (choices.size > 0 && [...choices.values()].every(({ finish_reason }) => finish_reason))
        progress.end ??= 'near';
      return progress;
    },

    reply: () => ({ ...whole, choices: [...choices.values()] }),

    refuse(message, sent, held): Completion[] {
      const base = { id: whole.id, object: 'chat.completion.chunk', created: whole.created, model: whole.model };
      const hasSent = (at: number, field: 'role' | 'content'): boolean =>
        sent.some(({ choices }) => choices?.some(({ index = 0, delta }) => index === at && delta?.[field]));
      const said = [...choices.keys()].flatMap((index) => [
        {
          index,
          delta: {
            // Python's client joins every piece of text that a field is sent, the role too.
            ...(!hasSent(index, 'role') && { role: 'assistant' }),
            content: hasSent(index, 'content') ? `\n\n${message}` : message,
          },
          finish_reason: null,
        },
        { index, delta: {}, finish_reason: 'stop' },
      ]);
      const events: Completion[] = said.map((choice) => ({ ...base, choices: [choice] }));
      // A caller that did not ask for usage may not expect an event with no choice.
      const counted = held.findLast(({ usage }) => usage);
      if (counted?.choices?.length) Object.assign(events.at(-1) ?? {}, { usage: counted.usage });
      else if (counted) events.push(counted);
      return events;
    },
  };
}

function addDelta(message: ChatMessage, delta: ChatMessage, progress: Progress): void {
  const text = (contentText(delta.content) ?? '') + (delta.refusal ?? '');
  const reasoning = delta.reasoning_content || (typeof delta.reasoning === 'string' ? delta.reasoning : '');
  if (text) message.content = `${message.content ?? ''}${text}`;
  if (reasoning) message.reasoning_content = (message.reasoning_content ?? '') + reasoning;
  progress.text ||= Boolean(text || reasoning);

  const note = (called: Called): Called => {
    progress.calls = [...(progress.calls ?? []), called.name ?? ''];
    return called;
  };
  if (delta.function_call) message.function_call = note(extend(message.function_call, delta.function_call));
  for (const piece of delta.tool_calls ?? []) {
    const call = callOf(message, piece);
    call.function = note(extend(call.function, piece.function ?? piece.custom));
  }
}

/** Some servers give every call the same index, or none. Others repeat an empty id, or make a new one each time. */
function callOf(message: ChatMessage, { index, id, function: called, custom }: ToolCall): ToolCall {
  message.tool_calls ??= [];
  const atIndex = message.tool_calls.findLast((known) => known.index === index);
  const { name, arguments: more } = called ?? custom ?? {};
  const known = atIndex?.function;
  const begins = (name && name !== known?.name) || String(more).startsWith('{');
  const startsAnother = (name && id && id !== atIndex?.id) || (begins && isWhole(known?.arguments));
  if (atIndex && !startsAnother) return atIndex;
  const call = { index, id, function: { name: known?.name } };
  message.tool_calls.push(call);
  return call;
}

function isWhole(args: unknown): boolean {
  try {
    return typeof args === 'string' && args.endsWith('}') && Boolean(JSON.parse(args));
  } catch {
    return false;
  }
}

function extend(known: Called | null | undefined, piece: Called | undefined): Called {
  const more = piece?.arguments ?? piece?.input ?? '';
  const text = typeof more === 'string' ? more : JSON.stringify(more);
  return { name: piece?.name || known?.name, arguments: `${known?.arguments ?? ''}${text}` };
}
