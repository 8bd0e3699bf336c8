import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import { type Span, STATUS_ERROR } from '../../../model/records.ts';
import { genAiModel, genAiTool } from '../conventions/gen-ai.ts';
import type { Dialect, Reading } from '../dialect.ts';
import { unquoted } from '../json.ts';
import { inferredSpan, withAttributes } from '../mending.ts';
import { readRetrieval } from '../retrieval.ts';
import { tokens } from '../usage/figures.ts';
import { label } from '../values.ts';

const KIND = 'spring.ai.kind';
const CALL_ID = 'spring.ai.tool.call.id';

function readSpan(span: Span, kind: unknown): Reading {
  const a = span.attributes;
  switch (kind) {
    case 'chat_client':
      return { role: 'agent', name: label(a[GEN_AI.agentName]) };
    case 'tool_call': {
      const standard = genAiTool(span);
      return {
        role: 'tool',
        name: label(a['spring.ai.tool.definition.name']) ?? standard.name,
        callId: label(a[CALL_ID]) ?? standard.callId,
        arguments: label(a['spring.ai.tool.call.arguments']) ?? standard.arguments,
        result: unquoted(a['spring.ai.tool.call.result']) ?? standard.result,
      };
    }
    case 'vector_store':
      if (a['db.operation.name'] !== 'query') return { role: 'unknown' };
      return readRetrieval(
        a['db.vector.query.content'],
        a['db.vector.query.response.documents'],
        a['db.collection.name'] ?? a['db.system'],
      );
    default:
      return { role: 'wrapper', name: null };
  }
}

/** A model call's counts as reported, with how many of the input tokens were its own. */
interface Counted {
  input: number;
  output: number;
  ownInput: number;
  toolRan?: boolean;
}

/**
 * In version 1, a model that runs its own tools reports each call with the tokens of all before it added in. Its calls
 * and tools lie side by side, and the tools have no call id. A prompt only grows, so smaller counts are no such sum.
 */
function subtractEarlierCalls(spans: readonly Span[]): Span[] {
  const latest = new Map<string | null, Counted>();
  return spans.map((span) => {
    const a = span.attributes;
    const before = latest.get(span.parentSpanId);
    if (before && a[KIND] === 'tool_call' && a[CALL_ID] === undefined) before.toolRan = true;
    if (a[GEN_AI.operation] !== 'chat') return span;
    const [input, output] = [tokens(a[GEN_AI.inputTokens]) ?? 0, tokens(a[GEN_AI.outputTokens]) ?? 0];
    const isSum =
      before?.toolRan && before.input > 0 && input - before.input >= before.ownInput && output >= before.output;
    latest.set(span.parentSpanId, { input, output, ownInput: isSum ? input - before.input : input });
    if (!isSum) return span;
    return withAttributes(span, {
      [GEN_AI.inputTokens]: input - before.input,
      [GEN_AI.outputTokens]: output - before.output,
      'gen_ai.usage.total_tokens': null,
    });
  });
}

/** This advisor stops a request by answering it, and so by not calling the next one. A stream's spans may not nest. */
function withSafeGuards(spans: readonly Span[]): Span[] {
  const parents = new Set(spans.map(({ parentSpanId }) => parentSpanId));
  return spans.flatMap((span, index) => {
    if (span.attributes['spring.ai.advisor.name'] !== 'SafeGuardAdvisor' || span.statusCode === STATUS_ERROR)
      return span;
    const next = spans[index + 1];
    const passed = parents.has(span.spanId) || (next !== undefined && next.startNs < span.endNs);
    const place = { parentSpanId: span.spanId, atNs: span.startNs };
    const verdict = {
      [DECISION.verdictOutcome]: passed ? 'allow' : 'deny',
      [DECISION.verdictRule]: 'SafeGuardAdvisor',
      [DECISION.verdictStage]: 'input',
    };
    return [span, inferredSpan(span, 'verdict', place, verdict)];
  });
}

/** Spring AI's observations, through Micrometer's bridge. Its chat spans are GenAI's own. */
export const springAi: Dialect = {
  read(span) {
    const a = span.attributes;
    if (a[KIND] !== undefined) return readSpan(span, a[KIND]);
    return a[GEN_AI.operation] === 'embedding' ? genAiModel(a, true) : null;
  },
  identity: { session: ['spring.ai.chat.client.conversation.id'], user: [] },
  structural: [
    /spring\.ai\.(?:kind|advisor\.name|tool\.(?:definition\.name|call\.id))/,
    /db\.(?:operation|collection)\.name/,
  ],
  mend: {
    scope: /^(?:org\.springframework\.|io\.micrometer)/,
    spans: (own) => withSafeGuards(subtractEarlierCalls(own)),
  },
};
