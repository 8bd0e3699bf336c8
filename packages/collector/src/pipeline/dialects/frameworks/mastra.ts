import { GEN_AI } from '@navlog/sdk/conventions';
import { WITHHELD } from '../../../model/marker.ts';
import { type Attributes, type AttributeValue, type Span, STATUS_ERROR } from '../../../model/records.ts';
import { genAi, genAiTool } from '../conventions/gen-ai.ts';
import type { Dialect, Outline, Reading } from '../dialect.ts';
import { jsonText, parseJson } from '../json.ts';
import type { ChatMessage, ChatPart } from '../messages/chat-message.ts';
import { readMessages } from '../messages/read-messages.ts';
import { readRetrieval } from '../retrieval.ts';
import { type Fields, fieldsOf, flag, isFields, label, oneOf } from '../values.ts';
import { mendMastra } from './mastra-mend.ts';
import { carriesResults } from './mastra-pauses.ts';
import { clientToolOf, isRun, MASTRA, payloadOf } from './mastra-span.ts';

/** A resumed run reports again the model call that it stopped at, tokens and all, though it makes no request. */
const isReplayed = (a: Attributes): boolean =>
  a[MASTRA.resumedFrom] !== undefined &&
  a[GEN_AI.inputTokens] !== undefined &&
  a[GEN_AI.inputMessages] === undefined &&
  a['mastra.completion_start_time'] === undefined;

/** A call whose arguments or result do not fit the tool's schema returns this, and its span ends well. */
function invalidCall(a: Attributes): string | null {
  const result = label(a[GEN_AI.toolResult]);
  return result?.startsWith('{"error":true,') ? (label(fieldsOf(parseJson(result)).message) ?? result) : null;
}

function readSpan(span: Span, type: unknown): Reading | null {
  const a = span.attributes;
  switch (a[GEN_AI.operation]) {
    case 'chat':
      return isReplayed(a) ? { role: 'wrapper', name: null } : genAi.read(span);
    case 'execute_tool': {
      const error = invalidCall(a);
      return error === null ? genAi.read(span) : { ...genAiTool(span), result: null, error };
    }
    case 'scorer_run':
      return { role: 'wrapper', name: null, aside: true };
    case 'embeddings':
    case 'invoke_agent':
      return genAi.read(span);
    case 'client_tool_call': {
      const [given, result] = [jsonText(payloadOf(span, 'input')), jsonText(payloadOf(span, 'output'))];
      return { ...genAiTool(span), name: clientToolOf(span), arguments: given, result };
    }
    case 'rag_vector_operation':
      // A search is the one operation that asks for a number of results.
      return fieldsOf(parseJson(payloadOf(span, 'input'))).topK === undefined
        ? null
        : readRetrieval(null, payloadOf(span, 'output'));
    default:
      return {
        role: 'wrapper',
        name: null,
        visible: type === 'workflow_step' || (type === 'processor_run' && span.statusCode === STATUS_ERROR),
      };
  }
}

/** A stored message keeps its parts one level down. */
const flattened = (message: unknown): unknown =>
  isFields(message) && isFields(message.content) ? { role: message.role, parts: message.content.parts } : message;

function runInput(span: Span): ChatMessage[] {
  const given = payloadOf(span, 'input');
  const list = parseJson(given);
  return readMessages(Array.isArray(list) ? list.map(flattened) : given, 'user');
}

/** A model's span has only a placeholder for a tool's result, with no call id. */
function withoutPlaceholders({ parts, ...message }: ChatMessage): ChatMessage {
  const known = (part: ChatPart): ChatPart =>
    part.type === 'tool_result' && part.callId === null ? { ...part, result: null } : part;
  return { ...message, parts: parts.map(known) };
}

function runOutput(span: Span): ChatMessage[] {
  const given = payloadOf(span, 'output');
  if (span.attributes[MASTRA.type] === 'workflow_run') return readMessages(given, 'assistant');
  // An agent's output also tells of a tripwire or a suspension, and neither is an answer.
  const { text, object } = fieldsOf(parseJson(given));
  return readMessages(text || object, 'assistant');
}

function withoutContent(a: Attributes, key: string, outline: Outline): AttributeValue | undefined {
  if (key === GEN_AI.toolResult && MASTRA.type in a && invalidCall(a) !== null)
    return JSON.stringify({ error: true, message: WITHHELD });
  if (!key.startsWith('mastra.')) return undefined;
  const fields = (): Fields => fieldsOf(parseJson(a[key]));
  const callIn = ({ toolName, toolCallId }: Fields): Fields =>
    toolName ? fieldsOf(parseJson(outline(JSON.stringify({ toolName, toolCallId }), 'llm'))) : {};
  switch (key) {
    case 'mastra.model_step.output': {
      const { toolCalls } = fields();
      return Array.isArray(toolCalls) ? JSON.stringify({ toolCalls: toolCalls.map(fieldsOf).map(callIn) }) : undefined;
    }
    case 'mastra.model_chunk.output':
      // The chunk of a tool's result holds only what the tool returned.
      return a['mastra.metadata.toolCallId'] === undefined ? JSON.stringify(callIn(fields())) : undefined;
    case 'mastra.agent_run.output': {
      const { status, reason } = fields();
      if (status !== 'suspended') return undefined;
      return JSON.stringify({ ...callIn(fields()), status, reason: oneOf(['tool-call-approval'], reason) });
    }
    case 'mastra.agent_run.input':
      if (carriesResults(a[key])) return outline(a[key] ?? null, 'llm');
      return a[MASTRA.resumedFrom]
        ? JSON.stringify({ ...callIn(fields()), approved: flag(fields().approved) })
        : undefined;
    case 'mastra.rag_vector_operation.input':
      return typeof fields().topK === 'number' ? JSON.stringify({ topK: fields().topK }) : undefined;
    default:
      return undefined;
  }
}

/** Mastra, through its OpenTelemetry exporter or bridge. */
export const mastra: Dialect = {
  read(span) {
    const type = span.attributes[MASTRA.type];
    return type === undefined ? null : readSpan(span, type);
  },
  input: (span, logs) => (isRun(span) ? runInput(span) : (genAi.input?.(span, logs) ?? []).map(withoutPlaceholders)),
  output: (span) => (isRun(span) ? runOutput(span) : []),
  identity: { session: ['mastra.metadata.threadId'], user: ['mastra.metadata.userId', 'mastra.metadata.resourceId'] },
  structural: [/mastra\.(?:span\.type|workflow_(?:run|step)\.status|metadata\.(?:resourceId|resumedFromSpanId))/],
  mend: { scope: /^@mastra\//, spans: mendMastra },
  withoutContent,
};
