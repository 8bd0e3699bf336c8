import { textOf } from '../../messages/messages.ts';
import { currentFrame, inFrame } from '../../record/turns/frame.ts';
import type { OpenTurn } from '../../record/turns/open-turn.ts';
import { checkOutgoing } from '../../record/turns/run.ts';
import { messagesIn } from './messages.ts';

interface Task {
  name: string;
  proc: { invoke(...args: unknown[]): unknown };
  writes: Array<[channel: string, value: unknown]>;
}

/** The parts of LangGraph's `PregelLoop` that its nodes work on. */
export interface NodeLoop {
  tasks?: Record<string, Task>;
  checkpoint?: { id?: string; channel_values?: unknown };
  stream?: { push(chunk: [namespace: unknown, mode: string, payload: unknown]): void };
}

/** Runs the nodes of one step of a graph. */
export interface NodeRunner {
  tick(options: unknown): Promise<void>;
}

/** Puts a node's name on all that it does. */
export function nameNodes(loop: NodeLoop, runner: NodeRunner): void {
  const { tick } = runner;
  runner.tick = (options) => {
    for (const task of Object.values(loop.tasks ?? {})) {
      const { name: node, proc } = task;
      const invoke = (...args: unknown[]): unknown => inFrame({ ...currentFrame(), node }, () => proc.invoke(...args));
      task.proc = Object.assign(Object.create(proc), { invoke });
    }
    return tick.call(runner, options);
  };
}

/** What has been said in each turn, since a subgraph gives back all the messages that it was given. */
const saidIn = new WeakMap<OpenTurn, Set<string>>();

/** After each step of a streamed graph, judges what its nodes said by themselves: in messages, or through `writer`. */
export function judgeNodes(turn: OpenTurn, loop: NodeLoop, runner: NodeRunner): void {
  const said = saidIn.get(turn) ?? new Set(assistantTexts(Object(loop.checkpoint?.channel_values).messages));
  saidIn.set(turn, said);
  const written = new Map<string, string>();
  const { stream } = loop;
  if (stream) {
    const { push } = stream;
    stream.push = (chunk) => {
      if (chunk[1] === 'custom') append(written, '', chunk[2]);
      push.call(stream, chunk);
    };
  }
  const { tick } = runner;
  runner.tick = async (options) => {
    await tick.call(runner, options);
    const texts = [[...written.values()].join('\n')];
    written.clear();
    for (const { name, writes } of Object.values(loop.tasks ?? {})) {
      const messages = writes.flatMap(([channel, value]) => (channel === 'messages' ? assistantTexts(value) : []));
      // The first step only copies in the history that the application gave.
      if (name === '__start__') for (const text of messages) said.add(text);
      else texts.unshift(...messages);
    }
    for (const text of texts) {
      if (!said.has(text)) await checkOutgoing(turn, text);
      said.add(text);
    }
  };
}

function assistantTexts(messages: unknown): string[] {
  return (messagesIn({ messages }) ?? []).flatMap((each) => (each.role === 'assistant' && textOf(each)) || []);
}

/** Text may come a token at a time in a field of any name, so each field's pieces are joined. */
function append(texts: Map<string, string>, key: string, value: unknown, seen = new Set<object>()): void {
  if (typeof value === 'string') texts.set(key, (texts.get(key) ?? '') + value);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || seen.has(value)) return;
  seen.add(value);
  for (const [name, field] of Object.entries(value)) append(texts, `${key}.${name}`, field, seen);
}
