import { halves, openaiError, Rejection, since, textOf } from './model-content.ts';
import { type Reply, USAGE } from './model-script.ts';

const usageOf = (model) => ({
  prompt_tokens: USAGE.input,
  completion_tokens: USAGE.output,
  total_tokens: USAGE.input + USAGE.output,
  completion_tokens_details: { reasoning_tokens: USAGE.reasoning },
  ...(model.startsWith('deepseek')
    ? { prompt_cache_hit_tokens: USAGE.cached }
    : { prompt_tokens_details: { cached_tokens: USAGE.cached } }),
});

const ROLES = ['system', 'developer', 'user', 'assistant', 'tool', 'function'];

const nameOf = (tool) => tool?.[tool.type]?.name;

function checkHistory(messages) {
  let open = [];
  const expectNoneOpen = () => {
    if (open.length === 0) return;
    throw new Rejection(
      `An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. The following tool_call_ids did not have response messages: ${open.join(', ')}`,
      { param: 'messages' },
    );
  };
  for (const [at, { role, tool_calls, tool_call_id }] of messages.entries()) {
    if (!ROLES.includes(role)) throw new Rejection(`Invalid value: '${role}'.`, { param: `messages[${at}].role` });
    if (role !== 'tool') {
      expectNoneOpen();
      open = (tool_calls ?? []).map(({ id }) => id);
    } else if (open.includes(tool_call_id)) {
      open.splice(open.indexOf(tool_call_id), 1);
    } else {
      throw new Rejection(
        "Invalid parameter: messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.",
        { param: `messages.[${at}].role` },
      );
    }
  }
  expectNoneOpen();
}

/** OpenAI's chat completions. Reasoning comes as `reasoning_content`, as compatible servers send it. */
export const chat = {
  error: openaiError,
  frame: (event) => `data: ${JSON.stringify(event)}\n\n`,
  lastFrame: 'data: [DONE]\n\n',

  read: ({ messages, tools = [], tool_choice }) => ({
    input: textOf(messages.findLast(({ role }) => role === 'user')?.content),
    tools: tools.map(nameOf),
    forced: nameOf(tool_choice),
    results: since(messages, ({ role }) => role === 'assistant')
      .filter(({ role }) => role === 'tool')
      .map(({ content }) => textOf(content)),
  }),

  check(body) {
    const { tools, forced } = chat.read(body);
    const invalid = (why) => new Rejection(`Invalid value for 'tool_choice': ${why}`, { param: 'tool_choice' });
    if (body.tool_choice && tools.length === 0)
      throw invalid("'tool_choice' is only allowed when 'tools' are specified.");
    if (forced && !tools.includes(forced))
      throw invalid(`no function named '${forced}' was specified in the 'tools' parameter.`);
    checkHistory(body.messages);
  },

  whole({ text, calls, thinking = [] }: Reply, id, { model }) {
    const tool_calls = calls.map(({ id, name, args }) => ({
      id,
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
    }));
    const message = {
      role: 'assistant',
      content: text.join('') || null,
      ...(thinking.length > 0 && { reasoning_content: thinking.join('') }),
      ...(calls.length > 0 && { tool_calls }),
    };
    const choices = [{ index: 0, message, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' }];
    return { id, object: 'chat.completion', created: 1, model, choices, usage: usageOf(model) };
  },

  *events({ text, calls, thinking }: Reply, id, { model, stream_options }) {
    const base = { id, object: 'chat.completion.chunk', created: 1, model };
    const opening = [{ role: 'assistant' }];
    const chunk = (delta, finish_reason = null) => ({
      ...base,
      choices: [{ index: 0, delta: { ...opening.pop(), ...delta }, finish_reason }],
    });
    for (const reasoning_content of thinking ?? (model.startsWith('deepseek') ? ['Thinking.'] : []))
      yield chunk({ reasoning_content });
    for (const content of text) yield chunk({ content });
    for (const [index, { id, name, args }] of calls.entries()) {
      const [first, second] = halves(args);
      yield chunk({
        tool_calls: [{ index, id, type: 'function', function: { name, arguments: first } }],
      });
      yield chunk({
        tool_calls: [{ index, ...(model.startsWith('qwen') && { id: '' }), function: { arguments: second } }],
      });
    }
    yield chunk({}, calls.length > 0 ? 'tool_calls' : 'stop');
    if (stream_options?.include_usage) yield { ...base, choices: [], usage: usageOf(model) };
  },
};
