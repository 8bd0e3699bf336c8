import { halves, mergeTurns, Rejection, sign, textOf } from './model-content.ts';
import { type Reply, USAGE } from './model-script.ts';

const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);
const ofType = (turn, kind) => turn?.parts.filter(({ type }) => type === kind) ?? [];

function checkTurn(turn, before, after) {
  const asked = ofType(before, 'tool_use').map(({ id }) => id);
  for (const [index, block] of turn.parts.entries()) {
    const path = `messages.${turn.at}.content.${index}`;
    if (block.type === 'thinking' && block.signature !== sign(block.thinking))
      throw new Rejection(`${path}: Invalid \`signature\` in \`thinking\` block`);
    if (block.type === 'tool_result' && !asked.includes(block.tool_use_id))
      throw new Rejection(
        `${path}: unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${block.tool_use_id}. Each \`tool_result\` block must have a corresponding \`tool_use\` block in the previous message.`,
      );
  }
  const answered = ofType(after, 'tool_result').map(({ tool_use_id }) => tool_use_id);
  const open = ofType(turn, 'tool_use').flatMap(({ id }) => (answered.includes(id) ? [] : id));
  if (open.length > 0)
    throw new Rejection(
      `messages.${turn.at}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${open.join(', ')}. Each \`tool_use\` block must have a corresponding \`tool_result\` block in the next message.`,
    );
}

/** How each kind of block starts in a stream, and the deltas that fill it. */
const STREAMED = {
  thinking: ({ signature }, { thinking }) => [
    { thinking: '', signature: '' },
    ...thinking.map((thinking) => ({ type: 'thinking_delta', thinking })),
    { type: 'signature_delta', signature },
  ],
  text: (_block, { text }) => [{ text: '' }, ...text.map((text) => ({ type: 'text_delta', text }))],
  tool_use: ({ input }) => [
    { input: {} },
    ...halves(input).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
  ],
};

/** Anthropic's messages. */
export const messages = {
  error: ({ status, message }) => ({ type: 'error', error: { type: ERROR_TYPES[status] ?? 'api_error', message } }),
  frame: (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,

  read: ({ messages, tools = [], tool_choice }) => ({
    input: textOf(messages.findLast(({ role, content }) => role === 'user' && textOf(content))?.content),
    // The provider runs the tools that have no schema.
    tools: tools.filter(({ input_schema }) => input_schema).map(({ name }) => name),
    forced: tool_choice?.name,
    results: ofType(mergeTurns(messages, blocksOf).at(-1), 'tool_result').map(({ content }) => textOf(content)),
  }),

  check(body) {
    const { tools = [], tool_choice: choice } = body;
    if (choice?.type === 'any' && tools.length === 0)
      throw new Rejection('tool_choice.any may only be specified while providing tools');
    if (choice?.name && !tools.some(({ name }) => name === choice.name))
      throw new Rejection(`Tool '${choice.name}' not found in provided tools`);
    const turns = mergeTurns(body.messages, blocksOf);
    for (const [at, turn] of turns.entries()) checkTurn(turn, turns[at - 1], turns[at + 1]);

    const { input, results } = messages.read(body);
    const { at, parts } = turns.at(-2) ?? {};
    if (input.includes('THINK') && results.length > 0 && !parts[0].type.endsWith('thinking'))
      throw new Rejection(
        `messages.${at}.content.0.type: Expected \`thinking\` or \`redacted_thinking\`, but found \`${parts[0].type}\`.`,
      );
  },

  whole: ({ text, calls, thinking = [] }: Reply, id, { model }) => ({
    id,
    type: 'message',
    role: 'assistant',
    model,
    content: [
      ...(thinking.length > 0
        ? [{ type: 'thinking', thinking: thinking.join(''), signature: sign(thinking.join('')) }]
        : []),
      ...(text.length > 0 ? [{ type: 'text', text: text.join('') }] : []),
      ...calls.map(({ id, name, args }) => ({ type: 'tool_use', id, name, input: args })),
    ],
    stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn',
    stop_sequence: null,
    usage: {
      input_tokens: USAGE.input - USAGE.cached,
      cache_read_input_tokens: USAGE.cached,
      output_tokens: USAGE.output,
    },
  }),

  *events(reply: Reply, id, body) {
    const { content, stop_reason, usage, ...message } = messages.whole(reply, id, body);
    const start = { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
    yield { type: 'message_start', message: start };
    yield { type: 'ping' };
    for (const [index, block] of content.entries()) {
      const [empty, ...deltas] = STREAMED[block.type](block, reply);
      yield { type: 'content_block_start', index, content_block: { ...block, ...empty } };
      for (const delta of deltas) yield { type: 'content_block_delta', index, delta };
      yield { type: 'content_block_stop', index };
    }
    const delta = { stop_reason, stop_sequence: null };
    yield { type: 'message_delta', delta, usage: { output_tokens: usage.output_tokens } };
    yield { type: 'message_stop' };
  },
};
