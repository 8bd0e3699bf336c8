import type { Attributes, AttributeValue, Span } from '../../../model/records.ts';
import type { Cost } from '../../../model/step.ts';
import type { Dialect, ModelReading, Outline, Reading } from '../dialect.ts';
import { parseJson } from '../json.ts';
import { isLangChainPlumbing, responseFacts } from '../lang-chain.ts';
import { readMessages } from '../messages/read-messages.ts';
import { guardrailResult } from '../outcome.ts';
import { readRetrieval } from '../retrieval.ts';
import { toolInput, toolOutput } from '../tool-payload.ts';
import { objectUsage } from '../usage/usage.ts';
import { fieldsOf, label, reportedCost } from '../values.ts';
import { genAiModel } from './gen-ai.ts';

const TYPE = 'langfuse.observation.type';
const INPUT = 'langfuse.observation.input';
const OUTPUT = 'langfuse.observation.output';
const LEVEL = 'langfuse.observation.level';
const STATUS = 'langfuse.observation.status_message';

function costOf(value: unknown): Cost | null {
  const details = fieldsOf(parseJson(value));
  const parts = Object.values(details).filter((amount) => typeof amount === 'number');
  return reportedCost(
    details.total ?? details.totalCost ?? (parts.length > 0 ? parts.reduce((a, b) => a + b) : undefined),
  );
}

function readModel(a: Attributes, type: string): ModelReading {
  const named = label(a['langfuse.observation.model.name']);
  // Its wrappers of OpenAI's client may call an embedding a generation.
  const embedding = type === 'embedding' || /embed/i.test(named ?? '');
  const standard = genAiModel(a, embedding);
  const model = named ?? standard.model;
  const response = embedding ? undefined : parseJson(a[OUTPUT]);
  const counted = objectUsage(a['langfuse.observation.usage_details'], { model, embedding, response });
  return {
    ...standard,
    ...(counted.usage && counted),
    model,
    requestModel: standard.requestModel ?? model,
    responseId: standard.responseId ?? responseFacts(response).responseId,
    cost: costOf(a['langfuse.observation.cost_details']) ?? standard.cost,
  };
}

/** Langfuse has no field for a verdict. The guardrail's output says it, or else its status message does. */
function readGuardrail({ attributes: a, name }: Span): Reading {
  const result = guardrailResult(a[OUTPUT]) ?? guardrailResult(a[STATUS]);
  if (!result) return { role: 'unknown' };
  return { role: 'verdict', outcome: result.outcome, rule: name, reason: result.reason ?? label(a[STATUS]) };
}

const isLangChainDocuments = (output: unknown): boolean =>
  typeof output === 'string' && output.startsWith('[{"pageContent":');

/** Its LangChain handler for JavaScript reports a retriever as a plain span. */
function isUntypedRetriever({ attributes: a, name }: Span): boolean {
  return /Retriever$/.test(name) || (isLangChainDocuments(a[OUTPUT]) && !isLangChainPlumbing(name));
}

function withoutContent(a: Attributes, key: string, outline: Outline): AttributeValue | undefined {
  const value = a[key] ?? null;
  if (key === INPUT && a[TYPE] === 'generation') return outline(value, 'llm');
  if (key !== OUTPUT || a[TYPE] === 'tool' || !isLangChainDocuments(value)) return undefined;
  // The name of a document's text is all that shows an untyped retriever.
  return String(outline(value, 'retriever')).replaceAll('{"content":', '{"pageContent":');
}

/** The observations of Langfuse's SDKs, from Python 3 and JavaScript 4. */
export const langfuse: Dialect = {
  read(span) {
    const a = span.attributes;
    const type = a[TYPE];
    if (type === undefined) return null;
    switch (type) {
      case 'generation':
      case 'embedding':
        return readModel(a, type);
      case 'retriever':
        return readRetrieval(a[INPUT], a[OUTPUT]);
      case 'tool':
        return { role: 'tool', name: span.name, arguments: toolInput(a[INPUT]), ...toolOutput(a[OUTPUT]) };
      case 'guardrail':
        return readGuardrail(span);
      case 'agent': {
        const isNode = a['langfuse.observation.metadata.langgraph_node'] !== undefined;
        return isNode ? { role: 'wrapper', name: null } : { role: 'agent', name: span.name };
      }
      default:
        if (isUntypedRetriever(span)) return readRetrieval(a[INPUT], a[OUTPUT]);
        // Its LangChain handler once reported tools as plain spans, which their output gives away.
        if (type === 'span' && toolOutput(a[OUTPUT]).callId !== null) {
          return { role: 'tool', name: span.name, arguments: toolInput(a[INPUT]), ...toolOutput(a[OUTPUT]) };
        }
        return { role: 'wrapper', name: null, visible: !isLangChainPlumbing(span.name) };
    }
  },
  input: ({ attributes: a }) => readMessages(a[INPUT] ?? a['langfuse.trace.input'], 'user'),
  output: ({ attributes: a }) => readMessages(a[OUTPUT] ?? a['langfuse.trace.output'], 'assistant'),
  error: ({ attributes: a }) => (a[LEVEL] === 'ERROR' ? (label(a[STATUS]) ?? 'error') : null),
  identity: { session: ['langfuse.session.id', 'langfuse.observation.metadata.thread_id'], user: ['langfuse.user.id'] },
  withoutContent,
};
