import { GATEWAY_SCOPE } from '@navlog/sdk/conventions';
import { say, type Wording } from '../../model/wording.ts';
import type { GapKind } from './api.ts';
import { set, unset, wrapIn } from './say.ts';

const CAPTURE = 'OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT';
const OPT_IN = 'OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental';
/** OpenLLMetry's Python scopes are named like OpenTelemetry's own. */
const OPEN_LLMETRY =
  /^@traceloop\/|^traceloop\.|^opentelemetry\.instrumentation\.(?:openai\.v\d|openai_agents|anthropic|bedrock|cohere|crewai|google_generativeai|groq|langchain|llamaindex|mistralai|ollama|together|watsonx)$/;

/** The first row whose pattern fits the scope's name, and that has something to say, is the advice. */
export const PRODUCERS: ({ scope: RegExp } & Partial<Record<GapKind, Wording>>)[] = [
  { scope: /^navlog$/, text: unset('capture: false'), session: wrapIn('scope({ session }, …)') },
  {
    scope: new RegExp(`^${GATEWAY_SCOPE}$`),
    session: say(
      'Send the header `x-navlog-session` with each request.',
      '在每个请求中带上 `x-navlog-session` 请求头。',
    ),
    usage: say(
      'The upstream gave no counts. An OpenAI-style stream has them only with `stream_options: { include_usage: true }`.',
      '上游没有返回用量。OpenAI 风格的流式调用要设置 `stream_options: { include_usage: true }` 才会返回用量。',
    ),
  },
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
    scope: OPEN_LLMETRY,
    text: unset('TRACELOOP_TRACE_CONTENT=false', 'traceContent: false'),
    session: say(
      'With the Traceloop SDK, set the association property `session_id`. Without it, set `session.id` on a span around each request.',
      '使用 Traceloop SDK 时，设置关联属性 `session_id`；否则在包住每个请求的 span 上设置 `session.id`。',
    ),
  },
  {
    scope: /^@opentelemetry\/instrumentation-/,
    text: say(
      `Set \`${CAPTURE}=true\`, and send logs here too with an OTLP log exporter.`,
      `设置 \`${CAPTURE}=true\`，并用 OTLP 日志导出器把日志也发到这里。`,
    ),
  },
  {
    scope: /^opentelemetry\.(?:instrumentation|util)\./,
    text: say(
      `Set \`${CAPTURE}=SPAN_ONLY\` and \`${OPT_IN}\`. Older releases take \`true\` in place of \`SPAN_ONLY\`, and need an OTLP log exporter too.`,
      `设置 \`${CAPTURE}=SPAN_ONLY\` 和 \`${OPT_IN}\`。较早的版本要用 \`true\` 代替 \`SPAN_ONLY\`，并且还需要 OTLP 日志导出器。`,
    ),
  },
  {
    scope: /^@?openlit\b/,
    text: unset('captureMessageContent: false', 'capture_message_content=False', `${CAPTURE}=false`),
    session: wrapIn("usingAttributes({ 'session.id': id }, …)", 'using_attributes({"session.id": id})'),
  },
  {
    scope: /^litellm$/,
    text: unset('turn_off_message_logging: true', 'message_logging: false'),
    session: say(
      'Set `session.id` on a span of your application, export it here, and send its `traceparent` header to the proxy.',
      '在应用自己的 span 上设置 `session.id`，把它导出到这里，并把它的 `traceparent` 请求头发给代理。',
    ),
  },
  { scope: /^nemo[_-]guardrails$/, text: set('tracing.enable_content_capture: true') },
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
    usage: say(
      'Give a LangChain chat model `stream_usage=True`. A stream of OpenAI’s own client needs `stream_options={"include_usage": True}`.',
      '为 LangChain 的聊天模型设置 `stream_usage=True`；直接使用 OpenAI 客户端的流式调用需要 `stream_options={"include_usage": True}`。',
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
  {
    scope: /^com\.anthropic\.claude_code/,
    text: set('OTEL_LOG_USER_PROMPTS=1'),
    session: unset('OTEL_METRICS_INCLUDE_SESSION_ID=false'),
  },
  { scope: /^codex/i, text: set('otel.log_user_prompt = true', 'otel.log_agent_responses = true') },
  { scope: /^gemini-cli$/, text: set('GEMINI_TELEMETRY_LOG_PROMPTS=true') },
  {
    scope: /^qwen-code$/,
    text: say(
      'Set `QWEN_TELEMETRY_LOG_PROMPTS=true`. If it sends only traces, set `QWEN_TELEMETRY_INCLUDE_SENSITIVE_SPAN_ATTRIBUTES=true` too.',
      '设置 `QWEN_TELEMETRY_LOG_PROMPTS=true`。如果它只发送追踪，还要设置 `QWEN_TELEMETRY_INCLUDE_SENSITIVE_SPAN_ATTRIBUTES=true`。',
    ),
  },
];
