// An agent that works for long: each call adds a tool's use and result to a context that it sends whole.
import { type LoadSpan, textMessage } from './play-turn.ts';
import { createRandom, type Random } from './random.ts';

export interface LongRun {
  calls: number;
  /** The oldest messages leave the context when it grows past this. */
  contextChars: number;
  resultChars?: number;
  /** Each is a turn of its own, in one session. By default all calls are one turn. */
  callsPerTurn?: number;
  /** How the context is written: as one attribute, or as OpenInference does, whole and flattened too. */
  shape?: 'gen_ai' | 'open_inference';
  /** Without them, a tool's run shows only in the next call's context. */
  toolSpans?: boolean;
  seed?: number;
}

export interface LongRunStep {
  spans: LoadSpan[];
  /** The bytes of the messages that no earlier step had. */
  newBytes: number;
}

interface Message {
  role: string;
  content: string;
  callId?: string;
}

const SYLLABLES = 'ba de fi go ku la me ni po ru sa te vi wo zu an el in or um'.split(' ');

const VOCABULARY = 20_000;

/** As in prose, a word's frequency falls with its rank. None is a thing to redact. */
function words(random: Random, chars: number): string {
  let text = '';
  while (text.length < chars) {
    const rank = Math.floor(VOCABULARY ** random.float());
    text += `${rank.toString(SYLLABLES.length).replace(/./g, (digit) => SYLLABLES[Number.parseInt(digit, 36)] ?? '')} `;
  }
  return text;
}

function asGenAi({ role, content, callId: id }: Message): object {
  if (!id) return textMessage(role, content);
  const part =
    role === 'tool'
      ? { type: 'tool_call_response', id, response: content }
      : { type: 'tool_call', id, name: 'read', arguments: { path: content } };
  return { role, parts: [part] };
}

function asChat({ role, content, callId: id }: Message): object {
  if (!id) return { role, content };
  const call = { id, type: 'function', function: { name: 'read', arguments: JSON.stringify({ path: content }) } };
  return role === 'tool' ? { role, tool_call_id: id, content } : { role, tool_calls: [call] };
}

function flattened(messages: Message[]): LoadSpan['attributes'] {
  const attributes: LoadSpan['attributes'] = {};
  for (const [index, { role, content }] of messages.entries()) {
    attributes[`llm.input_messages.${index}.message.role`] = role;
    attributes[`llm.input_messages.${index}.message.content`] = content;
  }
  return attributes;
}

const SHAPES = {
  gen_ai: (input: Message[], output: Message): LoadSpan['attributes'] => ({
    'gen_ai.operation.name': 'chat',
    'gen_ai.input.messages': JSON.stringify(input.map(asGenAi)),
    'gen_ai.output.messages': JSON.stringify([asGenAi(output)]),
  }),
  open_inference: (input: Message[], output: Message): LoadSpan['attributes'] => ({
    'openinference.span.kind': 'LLM',
    'input.value': JSON.stringify({ model: 'gpt-4o', messages: input.map(asChat) }),
    'output.value': JSON.stringify({ choices: [{ message: asChat(output) }] }),
    ...flattened(input),
  }),
};

/** The spans of each call in turn. A turn's root comes with its last call. */
export function* playLongRun(run: LongRun): Generator<LongRunStep> {
  const {
    calls,
    contextChars,
    resultChars = 1500,
    callsPerTurn = calls,
    shape = 'gen_ai',
    toolSpans = true,
    seed = 1,
  } = run;
  const random = createRandom(seed);
  const system = { role: 'system', content: words(random, 3000) };
  const history: Message[] = [];
  let [chars, newBytes, clockMs] = [0, system.content.length, Date.now() - 10 * calls];
  const say = (message: Message): void => {
    history.push(message);
    chars += message.content.length;
    newBytes += JSON.stringify(asGenAi(message)).length;
    while (chars > contextChars) chars -= history.shift()?.content.length ?? 0;
  };

  for (let call = 0; call < calls; ) {
    const [traceId, rootId, startMs] = [random.hex(32), random.hex(16), clockMs];
    const span = (name: string, attributes: LoadSpan['attributes']): LoadSpan => ({
      ...{ traceId, spanId: random.hex(16), parentSpanId: rootId, name, kind: 1 },
      ...{ startMs: ++clockMs, endMs: ++clockMs, attributes },
    });
    const request = { role: 'user', content: words(random, 100) };
    say(request);
    for (const last = Math.min(calls, call + callsPerTurn); call < last; call++) {
      const use = { role: 'assistant', content: words(random, 30), callId: `call_${call}` };
      const result = { role: 'tool', content: words(random, resultChars), callId: use.callId };
      const spans = [span('chat gpt-4o', SHAPES[shape]([system, ...history], use))];
      const tool = {
        'gen_ai.operation.name': 'execute_tool',
        'gen_ai.tool.name': 'read',
        'gen_ai.tool.call.id': use.callId,
      };
      if (toolSpans) spans.push(span('execute_tool read', { ...tool, 'gen_ai.tool.call.result': result.content }));
      if (call === last - 1) {
        const root = span('invoke_agent coder', {
          'gen_ai.operation.name': 'invoke_agent',
          'gen_ai.conversation.id': `long-run-${seed}`,
          'gen_ai.input.messages': JSON.stringify([asGenAi(request)]),
        });
        spans.push({ ...root, spanId: rootId, parentSpanId: undefined, startMs });
      }
      say(use);
      say(result);
      yield { spans, newBytes };
      newBytes = 0;
    }
  }
}
