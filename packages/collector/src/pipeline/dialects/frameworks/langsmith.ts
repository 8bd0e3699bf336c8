import type { Attributes, AttributeValue, Span } from '../../../model/records.ts';
import { genAiModel } from '../conventions/gen-ai.ts';
import type { Dialect, ModelReading, Outline, Reading } from '../dialect.ts';
import { jsonText, parseJson } from '../json.ts';
import { responseFacts } from '../lang-chain.ts';
import { asFailed } from '../mending.ts';
import { readLiteral } from '../read-literal.ts';
import { readRetrieval } from '../retrieval.ts';
import { toolOutput } from '../tool-payload.ts';
import { spanUsage } from '../usage/usage.ts';
import { fieldsOf, label } from '../values.ts';
import { nameGraphs, readChain } from './chains.ts';

const KIND = 'langsmith.span.kind';
const INPUTS = 'gen_ai.prompt';
const OUTPUTS = 'gen_ai.completion';

/** Every error is a plain exception with no status message. Python prints the real one, then its traceback or its text. */
function withError(span: Span): Span {
  const message = label(span.events.findLast(({ name }) => name === 'exception')?.attributes['exception.message']);
  if (message === null) return span;
  const printed = message.split('Traceback (most recent call last)', 1)[0]?.trim() || message;
  const type = /^\w+(?=\()/.exec(printed)?.[0];
  const repeatedAt = type ? printed.indexOf(`)${type}: `) : -1;
  return asFailed(span, printed.slice(repeatedAt + 1));
}

function readModel(a: Attributes, embedding: boolean): ModelReading {
  const standard = genAiModel(a, embedding);
  // Only the response counts the cache and the reasoning.
  const response = embedding ? a[OUTPUTS] : parseJson(a[OUTPUTS]);
  return {
    ...standard,
    // `gen_ai.system` is a guess from the model's name.
    provider: label(a['langsmith.metadata.ls_provider']),
    responseId: standard.responseId ?? responseFacts(response).responseId,
    ...spanUsage(a, { model: standard.model, embedding, response }),
  };
}

/** A value that is no object is put in one, under one of these names. */
function unwrapped(value: unknown, names: readonly string[]): string | null {
  const [only, ...others] = Object.entries(fieldsOf(parseJson(value)));
  return jsonText(only && others.length === 0 && names.includes(only[0]) ? only[1] : value);
}

function readTool(span: Span): Reading {
  const { name, attributes: a } = span;
  const given = unwrapped(a[INPUTS], ['input']);
  const error = span.statusMessage || null;
  const returned = toolOutput(error === null ? unwrapped(a[OUTPUTS], ['output', 'outputs']) : null);
  return {
    role: 'tool',
    name,
    callId: label(a['gen_ai.tool.call.id']) ?? returned.callId,
    // LangChain gives a tool's arguments as Python prints them.
    arguments: (given?.startsWith("{'") && jsonText(readLiteral(given))) || given,
    result: returned.result,
    error: error ?? returned.error ?? null,
  };
}

function withoutContent(a: Attributes, key: string, outline: Outline): AttributeValue | undefined {
  if (key !== INPUTS && key !== OUTPUTS) return undefined;
  const kind = a[KIND];
  if (kind === 'embedding' && key === OUTPUTS) return outline(a[key] ?? null, 'llm');
  const outlined = kind === 'llm' || (key === OUTPUTS && (kind === 'tool' || kind === 'retriever'));
  return outlined ? outline(a[key] ?? null, kind) : undefined;
}

/** The OpenTelemetry export of LangSmith's SDKs, whose operation names call a prompt template a chat and a retriever an embedding. */
export const langSmith: Dialect = {
  read(span) {
    if (span.origin.scopeName !== 'langsmith') return null;
    const a = span.attributes;
    switch (a[KIND]) {
      case 'llm':
      case 'embedding':
        return readModel(a, a[KIND] === 'embedding');
      case 'tool':
        return readTool(span);
      case 'retriever':
        return readRetrieval(a[INPUTS], unwrapped(a[OUTPUTS], ['outputs']));
      case 'prompt':
      case 'parser':
        return { role: 'wrapper', name: null };
      default:
        return readChain(span);
    }
  },
  identity: {
    session: ['langsmith.metadata.thread_id', 'langsmith.metadata.session_id', 'langsmith.metadata.conversation_id'],
    user: ['langsmith.metadata.user_id'],
  },
  structural: [/langsmith\.(?:span\.kind|metadata\.ls_provider)/],
  mend: { scope: /^langsmith$/, spans: (own) => nameGraphs(own.map(withError)) },
  withoutContent,
};
