import type { Attributes, AttributeValue, Span } from '../../../model/records.ts';
import type { Dialect, ModelReading, Outline, Reading } from '../dialect.ts';
import { parseJson } from '../json.ts';
import { responseFacts } from '../lang-chain.ts';
import { readMessages } from '../messages/read-messages.ts';
import { guardrailResult } from '../outcome.ts';
import { readRerank, readRetrieval } from '../retrieval.ts';
import { toolInput, toolOutput } from '../tool-payload.ts';
import { objectUsage } from '../usage/usage.ts';
import { fieldsOf, label, reportedCost } from '../values.ts';
import { readChain } from './chains.ts';
import { CHUNK, chunkWithoutContent, decoded, INPUTS, mendMlflow, OUTPUTS, TYPE } from './mlflow-mend.ts';
import { keepingReplyId, repliesWithoutContent } from './mlflow-replies.ts';

/** Some of LlamaIndex's rerankers are reported as chains. */
const LLAMA_INDEX_RERANK = /Rerank\w*\._a?postprocess_nodes$/;
/** These have a model's type, and only pass the call on to a method that has a span of its own. */
const LLAMA_INDEX_PASSES_ON = /\.a?(?:(?:structured_)?predict|get_(?:query|text)_embedding)$/;

const payload = (value: unknown): unknown => (value === 'null' ? undefined : value);

function readModel({ attributes: a }: Span, embedding: boolean): ModelReading {
  // Vectors are long, and are parsed only if the counts are nowhere else.
  const response = embedding ? a[OUTPUTS] : parseJson(a[OUTPUTS]);
  // A call that failed names its model only in the request.
  const requestModel =
    decoded(a['mlflow.llm.model']) ?? (response ? null : label(fieldsOf(parseJson(a[INPUTS])).model));
  const model = label(fieldsOf(response).model) ?? requestModel;
  return {
    role: 'model',
    provider: decoded(a['mlflow.llm.provider']),
    model,
    requestModel: requestModel ?? model,
    responseId: responseFacts(response).responseId,
    ...objectUsage(a['mlflow.chat.tokenUsage'], { model, embedding, response }),
    cost: reportedCost(fieldsOf(parseJson(a['mlflow.llm.cost'])).total_cost || undefined),
    embedding,
  };
}

function readSpan(span: Span, type: string | null): Reading {
  const { name, attributes: a } = span;
  const [input, output] = [payload(a[INPUTS]), payload(a[OUTPUTS])];
  switch (type) {
    case 'LLM':
    case 'CHAT_MODEL':
    case 'EMBEDDING':
      if (LLAMA_INDEX_PASSES_ON.test(name) && a['mlflow.chat.tokenUsage'] === undefined) return readChain(span);
      return readModel(span, type === 'EMBEDDING');
    case 'TOOL': {
      const returned = toolOutput(output);
      return {
        role: 'tool',
        name,
        arguments: toolInput(decoded(input)),
        ...returned,
        callId: decoded(a.tool_call_id) ?? returned.callId,
      };
    }
    case 'AGENT':
      return { role: 'agent', name };
    case 'EVALUATOR':
      return { role: 'wrapper', name: null, visible: true, aside: true };
    case 'RETRIEVER':
      return readRetrieval(input, output);
    case 'RERANKER':
      return readRerank(input, output, input, null);
    case 'GUARDRAIL': {
      const result = guardrailResult(output);
      return result ? { role: 'verdict', rule: name, ...result } : { role: 'unknown' };
    }
    default:
      return LLAMA_INDEX_RERANK.test(name) ? readRerank(input, output, input, null) : readChain(span);
  }
}

const SORTS = new Map<unknown, Parameters<Outline>[1]>([
  ['LLM', 'llm'],
  ['CHAT_MODEL', 'llm'],
  ['TOOL', 'tool'],
  ['GUARDRAIL', 'guardrail'],
  ['RETRIEVER', 'retriever'],
  ['RERANKER', 'retriever'],
]);

function withoutContent(a: Attributes, key: string, outline: Outline): AttributeValue | undefined {
  if (key === CHUNK) return chunkWithoutContent(a[key], outline);
  if (key !== INPUTS && key !== OUTPUTS) return undefined;
  const type = decoded(a[TYPE]);
  // An embedding's tokens are only in the provider's response. A framework's own output is a bare vector.
  const sort = type === 'EMBEDDING' && label(a[key])?.startsWith('{') ? 'llm' : SORTS.get(type);
  if (key === INPUTS && sort !== 'llm') return undefined;
  if (!sort) return repliesWithoutContent(a[key], outline);
  const whole = sort === 'llm' ? fieldsOf(parseJson(a[key])) : {};
  const kept = keepingReplyId(outline(a[key] ?? null, sort), whole);
  const model = label(whole.model);
  return model && /^[\w.:/@-]{1,100}$/.test(model) ? JSON.stringify({ ...fieldsOf(parseJson(kept)), model }) : kept;
}

/** MLflow Tracing, through its OTLP export. */
export const mlflow: Dialect = {
  read(span) {
    const type = span.attributes[TYPE];
    return type === undefined ? null : readSpan(span, decoded(type));
  },
  input: ({ attributes }) => readMessages(payload(attributes[INPUTS]), 'user'),
  output: ({ attributes }) => readMessages(payload(attributes[OUTPUTS]), 'assistant'),
  structural: [/mlflow\.(?:spanType|chat\.tokenUsage|llm\.(?:model|provider|cost))|tool_call_id/],
  mend: { scope: /^mlflow\./, spans: mendMlflow },
  withoutContent,
};
