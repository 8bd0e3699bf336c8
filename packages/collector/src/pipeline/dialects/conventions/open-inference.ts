import type { Attributes, Span } from '../../../model/records.ts';
import type { Dialect, ModelReading, Reading } from '../dialect.ts';
import { parseJson } from '../json.ts';
import { isLangChainPlumbing, responseFacts } from '../lang-chain.ts';
import { indexedItems } from '../messages/indexed.ts';
import { guardrailResult } from '../outcome.ts';
import { listedDocuments, readRerank, readRetrieval } from '../retrieval.ts';
import { toolInput, toolOutput } from '../tool-payload.ts';
import { spanUsage } from '../usage/usage.ts';
import { fieldsOf, firstLabel, flag, label } from '../values.ts';
import { genAiModel } from './gen-ai.ts';
import { kindOf, openInferenceInput, openInferenceOutput, shown } from './open-inference-content.ts';
import { openInferenceCost } from './open-inference-cost.ts';

const MODEL_KEYS = [
  'llm.response.model_name',
  'llm.model_name',
  'embedding.model_name',
  'decision.response.model_name',
  'decision.model_name',
];
const REQUEST_MODEL_KEYS = ['llm.request.model_name', 'decision.request.model_name'];
const PROVIDER_KEYS = ['llm.provider', 'llm.system', 'decision.provider', 'decision.system'];

const TRIPWIRE = /^Guardrail tripwire triggered: \{'guardrail': '([^']+)'/;

function readModel(a: Attributes, embedding: boolean): ModelReading {
  const standard = genAiModel(a, embedding);
  const response = embedding ? undefined : parseJson(a['output.value']);
  const requestModel = firstLabel(a, REQUEST_MODEL_KEYS) ?? standard.requestModel;
  const model = firstLabel(a, MODEL_KEYS) ?? standard.model ?? requestModel;
  const counted = spanUsage(a, { model, embedding, response });
  return {
    role: 'model',
    provider: firstLabel(a, PROVIDER_KEYS) ?? standard.provider,
    model,
    requestModel: requestModel ?? model,
    responseId: standard.responseId ?? responseFacts(response).responseId,
    ...counted,
    cost: standard.cost ?? openInferenceCost(a, !embedding && counted.usage?.outputTokens !== 0),
    embedding,
  };
}

function readTool({ attributes: a, name }: Span): Reading {
  // OpenAI's Agents SDK reports a handoff as a tool.
  if (name.startsWith('handoff to ')) return { role: 'handoff', name: name.slice('handoff to '.length) };
  const output = toolOutput(shown(a['output.value']));
  return {
    role: 'tool',
    name: label(a['tool.name']) ?? name,
    arguments: toolInput(shown(a['input.value'])),
    ...output,
    callId: label(a['tool_call.id'] ?? a['tool.id'] ?? a['gen_ai.tool.call.id']) ?? output.callId,
  };
}

function readAgent({ attributes: a, name, origin }: Span): Reading {
  // These call a span an agent that is a whole workflow, or a graph's node whose name says so.
  const isWorkflow = /openai.agents/.test(origin.scopeName) && a['graph.node.id'] === undefined;
  if (isWorkflow || fieldsOf(parseJson(a.metadata)).langgraph_node !== undefined)
    return { role: 'wrapper', name: null };
  return { role: 'agent', name: label(a['agent.name']) ?? name };
}

function readGuardrail({ attributes: a, name }: Span): Reading {
  const triggered = flag(a['guardrail.triggered']);
  const result = guardrailResult(a['output.value']);
  const outcome = triggered === null ? result?.outcome : triggered ? 'deny' : 'allow';
  return outcome ? { role: 'verdict', outcome, rule: name, reason: result?.reason ?? null } : { role: 'unknown' };
}

function documentsUnder(a: Attributes, key: string): unknown {
  const documents = indexedItems(a, `${key}.`).map((item) => ({
    id: item['document.id'],
    content: shown(item['document.content']),
    score: item['document.score'],
    metadata: item['document.metadata'],
    url: item['document.url'],
    name: item['document.name'],
  }));
  return documents.length > 0 ? documents : a[key];
}

/** A long list loses documents to OpenTelemetry's limit of 128 attributes a span, and the whole output still has them. */
function readRetriever(a: Attributes): Reading {
  const flat = listedDocuments(documentsUnder(a, 'retrieval.documents'));
  const whole = listedDocuments(a['output.value']);
  return readRetrieval(shown(a['input.value']), !flat || (whole?.length ?? 0) > flat.length ? whole : flat);
}

function readReranker(a: Attributes): Reading {
  return readRerank(
    shown(a['reranker.query'] ?? a['input.value']),
    documentsUnder(a, 'reranker.output_documents') ?? a['output.value'],
    documentsUnder(a, 'reranker.input_documents'),
    a['reranker.model_name'],
  );
}

/** OpenInference, as the instrumentations of Arize and Phoenix write it. */
export const openInference: Dialect = {
  read(span) {
    const a = span.attributes;
    switch (kindOf(a)) {
      case undefined:
        return null;
      case 'LLM':
      case 'DECISION':
        return readModel(a, false);
      case 'EMBEDDING':
        return readModel(a, true);
      case 'RETRIEVER':
        return readRetriever(a);
      case 'RERANKER':
        return readReranker(a);
      case 'EVALUATOR':
        return { role: 'wrapper', name: null, visible: true, aside: true };
      case 'TOOL':
        return readTool(span);
      case 'GUARDRAIL':
        return readGuardrail(span);
      case 'AGENT':
        return readAgent(span);
      default:
        return { role: 'wrapper', name: null, visible: !isLangChainPlumbing(span.name) };
    }
  },
  // For OpenAI's Agents SDK in Python, a guardrail's span may say nothing, and only the agent's status shows the trip.
  attachedVerdicts({ statusMessage, endNs }) {
    const rule = statusMessage && TRIPWIRE.exec(statusMessage)?.[1];
    return rule ? [{ timeNs: endNs, reading: { role: 'verdict', outcome: 'deny', rule }, echo: true }] : null;
  },
  input: openInferenceInput,
  output: openInferenceOutput,
  structural: [
    /(?:retrieval\.|reranker\.(?:in|out)put_)documents\.\d+\.document\.score|reranker\.(?:model_name|top_k)/,
    /decision\.(?:system|provider|(?:request\.|response\.)?model_name|token_count\.\w+)/,
    /llm\.(?:in|out)put_messages\.\d+\.message\.function_call_name|llm\.prompt_template\.version|prompt\.(?:vendor|id)/,
    /(?:(?:trace|session)\.)?(?:evaluation|annotation)s\.\d+\.\w+\.(?:name|score|annotator_kind)/,
  ],
};
