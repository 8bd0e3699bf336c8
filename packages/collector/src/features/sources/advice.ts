import type { Source } from '../../host/source-tally.ts';
import type { Gap, GapKind } from './api.ts';

type Advice = Gap['advice'];

const say = (en: string, zh: string): Advice => ({ en, zh });
const quote = (codes: string[], between: string): string => codes.map((code) => `\`${code}\``).join(between);
const set = (...codes: string[]): Advice => say(`Set ${quote(codes, ' and ')}.`, `设置 ${quote(codes, ' 和 ')}。`);
const wrapIn = (...ways: string[]): Advice =>
  say(`Run each request inside ${quote(ways, ' or ')}.`, `在 ${quote(ways, ' 或 ')} 中运行每个请求。`);
const unset = (...codes: string[]): Advice =>
  say(`It is sent by default. Remove ${quote(codes, ' and ')}.`, `默认会发送。请去掉 ${quote(codes, ' 和 ')}。`);

const ANY_PRODUCER: Record<GapKind, Advice> = {
  text: say(
    'Switch on the instrumentation’s capture of content, or set `gen_ai.input.messages` and `gen_ai.output.messages` on the outermost span.',
    '打开该埋点的内容采集，或在最外层的 span 上设置 `gen_ai.input.messages` 和 `gen_ai.output.messages`。',
  ),
  session: say(
    'Set `gen_ai.conversation.id` or `session.id` on a span around each request.',
    '在包住每个请求的 span 上设置 `gen_ai.conversation.id` 或 `session.id`。',
  ),
  usage: say(
    'Model spans need `gen_ai.usage.input_tokens` and `gen_ai.usage.output_tokens`. An OpenAI-style stream has them only with `stream_options: { include_usage: true }`.',
    '模型 span 需要带有 `gen_ai.usage.input_tokens` 和 `gen_ai.usage.output_tokens`。OpenAI 风格的流式调用要设置 `stream_options: { include_usage: true }` 才会返回用量。',
  ),
  prices: say(
    'Add each model under `prices.models` in the collector’s config, restart it, and run `navlog reindex` to price stored turns.',
    '在收集器配置的 `prices.models` 下添加这些模型，重启收集器，再运行 `navlog reindex` 为已存的轮次定价。',
  ),
};

/** The first row whose pattern fits the scope's name, and that has something to say, is the advice. */
const PRODUCERS: ({ scope: RegExp } & Partial<Record<GapKind, Advice>>)[] = [
  { scope: /^navlog$/, text: unset('capture: false'), session: wrapIn('scope({ session }, …)') },
  { scope: /^com\.anthropic\.sdk\./, text: set('ANTHROPIC_OPEN_TELEMETRY_TRACES_CONTENT_MODE=content') },
  { scope: /^(?:ai|gen_ai)$/, text: unset('recordInputs: false', 'recordOutputs: false') },
  {
    scope: /^ai$/,
    session: say(
      'Set `sessionId` in `experimental_telemetry.metadata`, or from AI SDK 7 in the exported runtime context.',
      '在 `experimental_telemetry.metadata` 中设置 `sessionId`；AI SDK 7 起改在导出的运行时上下文中设置。',
    ),
  },
  {
    scope: /^gen_ai$/,
    session: say('Set `sessionId` in the exported runtime context.', '在导出的运行时上下文中设置 `sessionId`。'),
  },
  { scope: /openinference/, text: unset('OPENINFERENCE_HIDE_INPUTS', 'OPENINFERENCE_HIDE_OUTPUTS') },
  { scope: /^openinference\./, session: wrapIn('using_session(session_id)') },
  { scope: /openinference-/, session: wrapIn('context.with(setSession(context.active(), { sessionId }), …)') },
  {
    scope: /^langfuse-sdk$/,
    text: say('Give the observation its `input` and `output`.', '为 observation 提供 `input` 和 `output`。'),
    session: wrapIn('propagateAttributes({ sessionId }, …)', 'propagate_attributes(session_id=…)'),
    usage: say(
      'Give each generation its `usageDetails` (`usage_details` in Python). An OpenAI-style stream needs `stream_options: { include_usage: true }`.',
      '为每个 generation 提供 `usageDetails`（Python 中是 `usage_details`）。OpenAI 风格的流式调用需要 `stream_options: { include_usage: true }`。',
    ),
  },
  {
    scope: /^@traceloop\/|^traceloop\.|^opentelemetry\.instrumentation\.(?:openai\.v1|anthropic|langchain|llamaindex)$/,
    text: unset('TRACELOOP_TRACE_CONTENT=false'),
    session: say('Set the association property `session_id`.', '设置关联属性 `session_id`。'),
  },
  {
    scope: /^@opentelemetry\/instrumentation-|^opentelemetry\.(?:instrumentation|util)\./,
    text: say(
      'Set `OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=true`, and send logs here too with an OTLP log exporter.',
      '设置 `OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=true`，并用 OTLP 日志导出器把日志也发到这里。',
    ),
  },
  { scope: /^gcp\.vertex\.agent$/, text: set('ADK_CAPTURE_MESSAGE_CONTENT_IN_SPANS=true') },
  {
    scope: /^@mastra\//,
    text: unset('tracingOptions.hideInput', 'tracingOptions.hideOutput'),
    session: say(
      'Pass `memory: { thread, resource }` to `generate()` or `stream()`.',
      '向 `generate()` 或 `stream()` 传入 `memory: { thread, resource }`。',
    ),
  },
  {
    scope: /^mlflow\./,
    session: say(
      'Call `span.set_attribute("session.id", …)`. The metadata of `update_current_trace` is not exported.',
      '调用 `span.set_attribute("session.id", …)`。`update_current_trace` 的元数据不会被导出。',
    ),
  },
  {
    scope: /^langsmith$/,
    text: unset('LANGSMITH_HIDE_INPUTS', 'LANGSMITH_HIDE_OUTPUTS'),
    session: say('Set `thread_id` in the run’s metadata.', '在运行的 metadata 中设置 `thread_id`。'),
  },
  {
    scope: /langsmith|langchain/,
    usage: say(
      'Give the chat model `stream_usage=True`, or `streamUsage: true` in JavaScript.',
      '为聊天模型设置 `stream_usage=True`，JavaScript 中是 `streamUsage: true`。',
    ),
  },
  { scope: /^pydantic-ai$/, text: set('InstrumentationSettings(include_content=True)') },
  {
    scope: /^org\.springframework\./,
    text: say(
      'No setting puts prompts on Spring AI’s spans. Add an `ObservationFilter` that sets `gen_ai.input.messages` and `gen_ai.output.messages`.',
      'Spring AI 没有把提示词写入 span 的设置。请添加一个 `ObservationFilter`，由它设置 `gen_ai.input.messages` 和 `gen_ai.output.messages`。',
    ),
    session: say(
      'Set the advisor parameter `ChatMemory.CONVERSATION_ID`.',
      '设置 advisor 参数 `ChatMemory.CONVERSATION_ID`。',
    ),
  },
];

export function adviceFor({ scope }: Source, kind: GapKind): Advice {
  return PRODUCERS.find((row) => row[kind] && row.scope.test(scope))?.[kind] ?? ANY_PRODUCER[kind];
}
