import { turnSchema } from '../../packages/collector/src/model/turn.ts';
import { projectTrace } from '../../packages/collector/src/pipeline/chain/project-trace.ts';
import { mergeRecords } from '../../packages/collector/src/pipeline/otlp/merge-records.ts';
import { createPriceBook } from '../../packages/sdk/src/pricing/index.ts';

export const START_MS = Date.UTC(2026, 5, 1, 12);
export const TRACE_ID = 'a'.repeat(32);
export const prices = createPriceBook();

export const nanos = (ms: number) => BigInt(ms) * 1_000_000n;
export const say = (role: string, content: string) => ({ role, parts: [{ type: 'text', content }] });
export const ask = (...calls: [id: string | undefined, name: string, args?: unknown][]) => ({
  role: 'assistant',
  parts: calls.map(([id, name, args = {}]) => ({ type: 'tool_call', id, name, arguments: args })),
});
export const reply = (id: string | undefined, response: unknown) => ({
  role: 'tool',
  parts: [{ type: 'tool_call_response', id, response }],
});

const json = (value: unknown) => (value === undefined ? undefined : JSON.stringify(value));

/**
 * Builds one trace in decoded form. Each span starts 10 ms after the one before, lasts 5 ms and is the root's child,
 * unless `at`, `ms` or `parent` say otherwise. Options with a dot in their name are attributes.
 */
export class TraceBuilder {
  spans = [];
  logs = [];
  #clockMs = 0;

  span(name: string, options = {}) {
    this.#clockMs += 10;
    const {
      id,
      parent = 'root',
      at = this.#clockMs,
      ms = 5,
      error,
      scope = 'test',
      events = [],
      fields,
      attributes,
      ...rest
    } = options;
    const span = {
      traceId: TRACE_ID,
      spanId: id ?? `span${this.spans.length}`,
      parentSpanId: parent,
      name,
      kind: 1,
      startNs: nanos(START_MS + at),
      endNs: nanos(START_MS + at + ms),
      attributes: Object.fromEntries(
        Object.entries({ ...rest, ...attributes }).filter(([, value]) => value !== undefined),
      ),
      events: events.map(([name, attributes]) => ({ name, timeNs: nanos(START_MS + at), attributes })),
      links: [],
      statusCode: error ? 2 : 0,
      statusMessage: error ?? '',
      origin: { resource: {}, scopeName: scope, scopeVersion: '', scopeAttributes: {} },
      ...fields,
    };
    this.spans.push(span);
    return this;
  }

  agent(name: string, { input, answer, ...options } = {}) {
    return this.span(`invoke_agent ${name}`, {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.agent.name': name,
      'gen_ai.input.messages': json(input && [say('user', input)]),
      'gen_ai.output.messages': json(answer && [say('assistant', answer)]),
      ...options,
    });
  }

  /** Covers the spans built so far. */
  root(options = {}) {
    const place = { id: 'root', parent: null, at: 0, ms: this.#clockMs + 10 };
    return this.agent('support', { input: 'Help me', answer: 'Done', ...place, ...options });
  }

  input(text: string, options = {}) {
    return this.span('input', {
      'decision.segment': 'input',
      'gen_ai.input.messages': json([say('user', text)]),
      ...options,
    });
  }

  chat({ input, output, tokens = [100, 10], ...options } = {}) {
    return this.span('chat gpt-4o-mini', {
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': 'openai',
      'gen_ai.request.model': 'gpt-4o-mini',
      'gen_ai.usage.input_tokens': tokens[0],
      'gen_ai.usage.output_tokens': tokens[1],
      'gen_ai.input.messages': json(input),
      'gen_ai.output.messages': json(output && [output]),
      ...options,
    });
  }

  plan(steps: object[], options = {}) {
    return this.span('plan', { 'decision.segment': 'plan', 'decision.plan.steps': json(steps), ...options });
  }

  #call(tool: string | undefined, { call, args, risk, ...options }) {
    return {
      'gen_ai.tool.name': tool,
      'gen_ai.tool.call.id': call,
      'gen_ai.tool.call.arguments': json(args),
      'decision.risk': risk,
      ...options,
    };
  }

  verdict(outcome: string, tool?: string, options = {}) {
    return this.span('verdict', { 'decision.verdict.outcome': outcome, ...this.#call(tool, options) });
  }

  approval(outcome: string | undefined, tool: string, options = {}) {
    const own = { 'decision.approval.id': `approval-${tool}`, 'decision.approval.outcome': outcome };
    return this.span('approval', { ...own, ...this.#call(tool, options) });
  }

  tool(name: string, { result = 'ok', ...options } = {}) {
    const own = {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.call.result': options.error ? undefined : result,
    };
    return this.span(`execute_tool ${name}`, { ...own, ...this.#call(name, options) });
  }

  memory(operation: string, source?: string) {
    const own = { 'decision.memory.key': 'tier', 'decision.memory.source': source };
    return this.span('memory', { 'decision.memory.operation': operation, ...own });
  }

  project(options = {}) {
    return projectTrace(mergeRecords(TRACE_ID, [this]), { prices, ...options });
  }

  /** The projected turn, checked against the API's schema. */
  turn(options = {}) {
    return turnSchema.parse(this.project(options)?.turn);
  }
}

export const trace = () => new TraceBuilder();
export const stepsOf = (turn, kind: string) => turn.steps.filter((step) => step.kind === kind);
export const kindsOf = (turn) => turn.steps.map(({ kind, inferred }) => (inferred ? `~${kind}` : kind)).join(' ');
