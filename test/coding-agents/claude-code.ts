// Claude Code's records as its page on monitoring describes them. None of this was captured.
import { hex, keyValues } from '../support/otlp.ts';

export const PERSON = {
  'user.email': 'dana.whitfield@example.com',
  'user.account_uuid': '6f1c0d52-3b7a-4e19-9c55-0a8d7e21b4f3',
  'organization.id': '0b9e4c7a-51d2-4f60-8a3b-c2d1e0f9a874',
  'user.id': 'a41f09c2e7b35d68',
};

const BASH = (command: string) => JSON.stringify({ bash_command: command.split(' ')[0], full_command: command });

export function claudeSession({ version = '2.1.250', startMs = Date.now() - 600_000 } = {}) {
  const id = crypto.randomUUID();
  const nanos = (ms: number) => String(BigInt(startMs + ms) * 1_000_000n);
  const resource = { attributes: keyValues({ 'service.name': 'claude-code', 'service.version': version }) };
  const common = { 'session.id': id, ...PERSON };
  const request = (signal: string, content: object) => ({
    signal,
    encoding: 'json',
    body: Buffer.from(JSON.stringify(content)),
  });
  let sequence = 0;
  return {
    id,
    logs: (logRecords: object[]) =>
      request('logs', {
        resourceLogs: [{ resource, scopeLogs: [{ scope: { name: 'com.anthropic.claude_code.events' }, logRecords }] }],
      }),
    traces: (spans: object[]) =>
      request('traces', {
        resourceSpans: [{ resource, scopeSpans: [{ scope: { name: 'com.anthropic.claude_code.tracing' }, spans }] }],
      }),
    /** The records of one prompt. With `traced`, its events carry the trace of its spans. */
    prompt({ traced = false, named = true } = {}) {
      const [promptId, traceId, rootId] = [named ? crypto.randomUUID() : undefined, hex(16), hex(8)];
      return {
        rootId,
        event: (atMs: number, name: string, attributes = {}) => ({
          timeUnixNano: nanos(atMs),
          body: { stringValue: `claude_code.${name}` },
          ...(traced && { traceId, spanId: rootId }),
          attributes: keyValues({
            ...common,
            'event.name': name,
            'event.sequence': sequence++,
            'prompt.id': promptId,
            ...attributes,
          }),
        }),
        span: (fromMs: number, toMs: number, name: string, attributes = {}, fields = {}) => ({
          traceId,
          ...(name === 'interaction' ? { spanId: rootId } : { spanId: hex(8), parentSpanId: rootId }),
          name: `claude_code.${name}`,
          startTimeUnixNano: nanos(fromMs),
          endTimeUnixNano: nanos(toMs),
          attributes: keyValues({ ...common, ...attributes }),
          ...fields,
        }),
      };
    },
  };
}

export const modelCall = (n: number, more = {}) => ({
  model: 'claude-sonnet-4-5',
  request_id: `req_${n}`,
  input_tokens: 10,
  output_tokens: 40,
  cache_read_tokens: 3000,
  cache_creation_tokens: 500,
  duration_ms: 500,
  query_source: 'repl_main_thread',
  ...more,
});

export const decision = (id: string, command: string, decision: string, source: string) => ({
  tool_name: 'Bash',
  tool_use_id: id,
  decision,
  source,
  tool_parameters: BASH(command),
});

/** A rule refuses one command, and a person approves another after three seconds. */
export function tidyBuild({ event, span }) {
  const [push, touch] = [
    decision('toolu_1', 'git push', 'reject', 'config'),
    decision('toolu_2', 'touch stamp', 'accept', 'user_temporary'),
  ];
  const result = { tool_name: 'Bash', tool_use_id: 'toolu_2', success: 'true', duration_ms: 200 };
  const output = { name: 'tool.output', attributes: keyValues({ output: 'stamped' }) };
  const frames = [
    span(700, 720, 'tool', { tool_name: 'Bash', tool_use_id: 'toolu_1', full_command: 'git push' }),
    span(
      1400,
      4600,
      'tool',
      { tool_name: 'Bash', tool_use_id: 'toolu_2', full_command: 'touch stamp' },
      { events: [output] },
    ),
  ];
  const [first, second] = frames.map(({ spanId }) => ({ parentSpanId: spanId }));
  return {
    events: [
      event(0, 'user_prompt', { prompt: 'Tidy the build folder' }),
      event(600, 'api_request', modelCall(1, { cost_usd: 0.01 })),
      event(601, 'assistant_response', { response: 'Let me push first.', query_source: 'repl_main_thread' }),
      event(720, 'tool_decision', push),
      event(1300, 'api_request', modelCall(2, { cost_usd: 0.02 })),
      event(4400, 'tool_decision', touch),
      event(4600, 'tool_result', { ...result, tool_input: '{"command":"touch stamp"}' }),
      event(5200, 'api_request', modelCall(3, { cost_usd: 0.04 })),
      event(5201, 'assistant_response', { response: 'It is stamped.', query_source: 'repl_main_thread' }),
    ],
    spans: [
      span(0, 5300, 'interaction', { user_prompt: 'Tidy the build folder' }),
      ...[600, 1300, 5200].map((endMs, index) => span(endMs - 500, endMs, 'llm_request', modelCall(index + 1))),
      ...frames,
      span(700, 720, 'tool.blocked_on_user', { decision: 'reject', source: 'config' }, first),
      span(1400, 4400, 'tool.blocked_on_user', { decision: 'accept', source: 'user_temporary' }, second),
      span(4400, 4600, 'tool.execution', { tool_use_id: 'toolu_2', success: true }, second),
    ],
  };
}
