import { randomBytes } from 'node:crypto';

export const hex = (bytes: number) => randomBytes(bytes).toString('hex');

/** An object is taken to be an OTLP value already. */
function otlpValue(value: unknown) {
  if (typeof value === 'string') return { stringValue: value };
  if (typeof value === 'boolean') return { boolValue: value };
  if (typeof value !== 'number') return value;
  return Number.isInteger(value) ? { intValue: String(value) } : { doubleValue: value };
}

export const keyValues = (attributes: object) =>
  Object.entries(attributes).flatMap(([key, value]) => (value === undefined ? [] : { key, value: otlpValue(value) }));

export const messages = (role: string, content: string) =>
  JSON.stringify([{ role, parts: [{ type: 'text', content }] }]);

export function exportRequest(spans: object[], resource = { 'service.name': 'test' }, scope = 'test') {
  const scopeSpans = [{ scope: { name: scope }, spans }];
  return JSON.stringify({ resourceSpans: [{ resource: { attributes: keyValues(resource) }, scopeSpans }] });
}

/**
 * Builds the OTLP/JSON spans of one turn. Each child follows the one built before it, and `root` covers those so far.
 *
 *     const turn = newTurn({ user: 'u-1' });
 *     await collector.send([turn.verdict('allow'), turn.tool('refund'), turn.root('Refund it', 'Done')]);
 */
export function newTurn({
  session = `s-${hex(6)}`,
  user = undefined,
  agent = 'support',
  startMs = Date.now() - 3_600_000,
} = {}) {
  const traceId = hex(16);
  const rootId = hex(8);
  let clockMs = startMs;
  const nanos = (ms: number) => String(BigInt(ms) * 1_000_000n);
  const span = (name: string, attributes = {}, fields = {}) => ({
    traceId,
    spanId: hex(8),
    parentSpanId: rootId,
    name,
    startTimeUnixNano: nanos(++clockMs),
    endTimeUnixNano: nanos(++clockMs),
    attributes: keyValues(attributes),
    ...fields,
  });
  return {
    traceId,
    session,
    span,
    root: (input = 'Where is my order?', answer = 'It ships today.', attributes = {}) =>
      span(
        `invoke_agent ${agent}`,
        {
          'gen_ai.operation.name': 'invoke_agent',
          'gen_ai.agent.name': agent,
          'gen_ai.conversation.id': session,
          'user.id': user,
          'gen_ai.input.messages': messages('user', input),
          'gen_ai.output.messages': messages('assistant', answer),
          ...attributes,
        },
        { spanId: rootId, parentSpanId: undefined, startTimeUnixNano: nanos(startMs) },
      ),
    chat: (inputTokens = 100, outputTokens = 10, attributes = {}) =>
      span('chat gpt-4o-mini', {
        'gen_ai.operation.name': 'chat',
        'gen_ai.provider.name': 'openai',
        'gen_ai.request.model': 'gpt-4o-mini',
        'gen_ai.usage.input_tokens': inputTokens,
        'gen_ai.usage.output_tokens': outputTokens,
        ...attributes,
      }),
    tool: (name = 'lookup', { args = '{}', result = 'ok' } = {}, attributes = {}) =>
      span(`execute_tool ${name}`, {
        'gen_ai.operation.name': 'execute_tool',
        'gen_ai.tool.name': name,
        'gen_ai.tool.call.arguments': args,
        'gen_ai.tool.call.result': result,
        ...attributes,
      }),
    verdict: (outcome: string, { tool = 'lookup', rule = undefined } = {}, attributes = {}) =>
      span(`verdict ${tool}`, {
        'decision.segment': 'verdict',
        'decision.verdict.outcome': outcome,
        'decision.verdict.rule': rule,
        'gen_ai.tool.name': tool,
        ...attributes,
      }),
  };
}
