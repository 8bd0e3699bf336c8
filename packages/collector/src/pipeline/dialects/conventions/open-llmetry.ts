import { GEN_AI } from '@navlog/sdk/conventions';
import type { Span } from '../../../model/records.ts';
import type { Dialect, Reading } from '../dialect.ts';
import { isLangChainPlumbing, toolName } from '../lang-chain.ts';
import { readMessages } from '../messages/read-messages.ts';
import { outcomeOf } from '../outcome.ts';
import { toolInput, toolOutput } from '../tool-payload.ts';
import { label } from '../values.ts';
import { genAiModel, genAiTool } from './gen-ai.ts';
import { readCohereRerank, readRetrieverTask, readStoreSearch } from './open-llmetry-retrieval.ts';

/** This instrumentation passes on Anthropic's input count, which leaves out the cache. */
const ANTHROPIC_SCOPE = '@traceloop/instrumentation-anthropic';

function readRequest({ attributes: a, origin }: Span): Reading {
  const type = a['llm.request.type'];
  if (type === 'rerank') return readCohereRerank(a);
  const embedding = type === 'embedding' || a[GEN_AI.operation] === 'embeddings';
  return genAiModel(a, embedding, origin.scopeName === ANTHROPIC_SCOPE);
}

function readTool(span: Span): Reading {
  const a = span.attributes;
  const standard = genAiTool(span);
  const output = toolOutput(a['traceloop.entity.output'] ?? standard.result);
  return {
    role: 'tool',
    name: toolName(
      label(a[GEN_AI.toolName] ?? a['traceloop.entity.name']) ?? standard.name,
      a['traceloop.entity.output'],
    ),
    arguments: toolInput(a['traceloop.entity.input'] ?? standard.arguments),
    ...output,
    callId: standard.callId ?? output.callId,
  };
}

/** Traceloop's OpenLLMetry. Its newer model spans are plain GenAI, and its decorators write `traceloop.*`. */
export const openLlmetry: Dialect = {
  read(span) {
    const a = span.attributes;
    const kind = a['traceloop.span.kind'];
    if (kind === undefined) {
      // A run of several guards repeats what each guard's own span says.
      if (a[GEN_AI.operation] === 'guardrail.run') return { role: 'wrapper', name: null };
      const outcome = outcomeOf(a['gen_ai.guardrail.status']);
      if (outcome && a['gen_ai.guardrail.name'] !== undefined) {
        return { role: 'verdict', outcome, rule: label(a['gen_ai.guardrail.name']) };
      }
      return a['llm.request.type'] !== undefined || span.origin.scopeName === ANTHROPIC_SCOPE
        ? readRequest(span)
        : readStoreSearch(span);
    }
    if (kind === 'tool' || a[GEN_AI.operation] === 'execute_tool') return readTool(span);
    if (kind === 'handoff') return { role: 'handoff', name: label(a['gen_ai.handoff.to_agent']) ?? span.name };
    const name = label(a['traceloop.entity.name'] ?? a['traceloop.workflow.name']);
    if (kind === 'agent') return { role: 'agent', name: label(a[GEN_AI.agentName]) ?? name };
    if (a['llm.request.type'] !== undefined || a[GEN_AI.operation] === 'chat') return readRequest(span);
    return readRetrieverTask(span) ?? { role: 'wrapper', name: null, visible: !isLangChainPlumbing(name ?? span.name) };
  },
  input: ({ attributes }) => readMessages(attributes['traceloop.entity.input'], 'user'),
  output: ({ attributes }) => readMessages(attributes['traceloop.entity.output'], 'assistant'),
  structural: [
    /db\.system|db\.(?:query|search|vector\.query)\.result\.(?:\d+\.)?score|gen_ai\.completion\.\d+\.relevanceScore/,
  ],
  identity: {
    session: ['session_id', 'thread_id', 'conversation_id', 'chat_id'].map(
      (name) => `traceloop.association.properties.${name}`,
    ),
    user: ['traceloop.association.properties.user_id'],
  },
};
