import { halves, openaiError, Rejection, sign, since, textOf } from './model-content.ts';
import { type Reply, USAGE } from './model-script.ts';

export const itemsOf = (input = []) => (typeof input === 'string' ? [{ role: 'user', content: input }] : input);

const usage = {
  input_tokens: USAGE.input,
  output_tokens: USAGE.output,
  total_tokens: USAGE.input + USAGE.output,
  input_tokens_details: { cached_tokens: USAGE.cached },
  output_tokens_details: { reasoning_tokens: USAGE.reasoning },
};

/** The events of one output item, up to its `done`. `at` says where the item is. */
const ITEM_EVENTS = {
  *reasoning(item, at, { thinking }) {
    const [part] = item.summary;
    const within = { ...at, summary_index: 0 };
    yield added({ id: item.id, type: 'reasoning', summary: [] }, at);
    yield { type: 'response.reasoning_summary_part.added', ...within, part: { ...part, text: '' } };
    for (const delta of thinking) yield { type: 'response.reasoning_summary_text.delta', ...within, delta };
    yield { type: 'response.reasoning_summary_text.done', ...within, text: part.text };
    yield { type: 'response.reasoning_summary_part.done', ...within, part };
  },
  *message(item, at, { text }) {
    const [part] = item.content;
    const within = { ...at, content_index: 0 };
    yield added({ ...item, status: 'in_progress', content: [] }, at);
    yield { type: 'response.content_part.added', ...within, part: { ...part, text: '' } };
    for (const delta of text) yield { type: 'response.output_text.delta', ...within, delta, logprobs: [] };
    yield { type: 'response.output_text.done', ...within, text: part.text, logprobs: [] };
    yield { type: 'response.content_part.done', ...within, part };
  },
  *function_call(item, at) {
    yield added({ ...item, status: 'in_progress', arguments: '' }, at);
    for (const delta of halves(JSON.parse(item.arguments)))
      yield { type: 'response.function_call_arguments.delta', ...at, delta };
    yield { type: 'response.function_call_arguments.done', ...at, arguments: item.arguments };
  },
};

const added = (item, { output_index }) => ({ type: 'response.output_item.added', output_index, item });

export const unfinished = (response, status) => ({ ...response, status, output: [], usage: null });

function* unnumberedEvents(reply: Reply, response) {
  yield { type: 'response.created', response: unfinished(response, response.background ? 'queued' : 'in_progress') };
  if (response.background) yield { type: 'response.queued', response: unfinished(response, 'queued') };
  yield { type: 'response.in_progress', response: unfinished(response, 'in_progress') };
  for (const [output_index, item] of response.output.entries()) {
    yield* ITEM_EVENTS[item.type](item, { output_index, item_id: item.id }, reply);
    yield { type: 'response.output_item.done', output_index, item };
  }
  yield { type: 'response.completed', response };
}

/** OpenAI's responses. `read` and `check` take a request whose stored history has been filled in. */
export const responses = {
  error: openaiError,
  frame: (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,

  read({ input, tools = [], tool_choice }) {
    const items = itemsOf(input);
    const handedOver = new Set(items.filter(({ name }) => name?.startsWith('transfer_')).map(({ call_id }) => call_id));
    return {
      input: textOf(items.findLast(({ role }) => role === 'user')?.content),
      tools: tools.flatMap(({ name }) => name ?? []),
      forced: tool_choice?.name,
      results: since(items, ({ role, type }) => role === 'assistant' || type === 'function_call')
        .filter(({ type, call_id }) => type === 'function_call_output' && !handedOver.has(call_id))
        .map(({ output }) => textOf(output)),
    };
  },

  check({ input, tools = [], tool_choice: choice }) {
    if (choice === 'required' && tools.length === 0)
      throw new Rejection("Tool choice 'required' must be specified with 'tools' parameter.", { param: 'tool_choice' });
    for (const { type, name } of choice?.tools ?? (choice?.type ? [choice] : [])) {
      if (!tools.some((tool) => tool.type === type && (!name || tool.name === name)))
        throw new Rejection(`Tool choice '${name ?? type}' not found in 'tools' parameter.`, { param: 'tool_choice' });
    }
    const idsOf = (kind) => itemsOf(input).flatMap(({ type, call_id }) => (type === kind ? call_id : []));
    const [calls, outputs] = [idsOf('function_call'), idsOf('function_call_output')];
    const stray = outputs.find((id) => !calls.includes(id));
    if (stray)
      throw new Rejection(`No tool call found for function call output with call_id ${stray}.`, { param: 'input' });
    const open = calls.find((id) => !outputs.includes(id));
    if (open) throw new Rejection(`No tool output found for function call ${open}.`, { param: 'input' });
  },

  whole(
    { text, calls, thinking = [] }: Reply,
    id,
    { model, include, background = false, previous_response_id = null },
  ) {
    const reasoning = {
      type: 'reasoning',
      id: `rs_${id}`,
      summary: [{ type: 'summary_text', text: thinking.join('') }],
      ...(include?.includes('reasoning.encrypted_content') && { encrypted_content: sign(`rs_${id}`) }),
    };
    const content = [{ type: 'output_text', text: text.join(''), annotations: [] }];
    const message = { type: 'message', id: `msg_${id}`, role: 'assistant', status: 'completed', content };
    const output = [
      ...(thinking.length > 0 ? [reasoning] : []),
      ...(text.length > 0 ? [message] : []),
      ...calls.map(({ id, name, args }) => ({
        type: 'function_call',
        id: `fc_${id}`,
        call_id: id,
        name,
        arguments: JSON.stringify(args),
        status: 'completed',
      })),
    ];
    const state = { status: 'completed', error: null, incomplete_details: null, background, previous_response_id };
    return { id, object: 'response', created_at: 1, ...state, model, output, usage };
  },

  *events(reply: Reply, id, body) {
    let sequence_number = 0;
    for (const event of unnumberedEvents(reply, responses.whole(reply, id, body)))
      yield { ...event, sequence_number: sequence_number++ };
  },

  /** What the user said is kept, and the rest becomes one opaque item. */
  compacted(id, { input }) {
    const kept = itemsOf(input)
      .filter(({ role }) => role === 'user')
      .map(({ content }, at) => ({
        type: 'message',
        id: `msg_${id}_${at}`,
        role: 'user',
        status: 'completed',
        content: [{ type: 'input_text', text: textOf(content) }],
      }));
    const summary = { type: 'compaction', id: `cmp_${id}`, encrypted_content: sign(`cmp_${id}`) };
    return { id, object: 'response.compaction', created_at: 1, output: [...kept, summary], usage };
  },
};
