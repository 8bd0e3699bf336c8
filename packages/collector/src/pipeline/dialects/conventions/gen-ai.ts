import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import { type Attributes, type Span, STATUS_ERROR } from '../../../model/records.ts';
import type { Cost } from '../../../model/step.ts';
import type { ContainerReading, Dialect, ModelReading, Reading, ToolReading } from '../dialect.ts';
import { jsonText } from '../json.ts';
import { readRerank, readRetrieval } from '../retrieval.ts';
import { spanUsage } from '../usage/usage.ts';
import { label, reportedCost } from '../values.ts';
import { genAiInput, genAiOutput } from './gen-ai-content.ts';
import { genAiMemory } from './gen-ai-memory.ts';

function costOf(a: Attributes): Cost | null {
  const stated = a[DECISION.costAmount];
  if (stated !== undefined) return reportedCost(stated, a[DECISION.costCurrency]);
  // OpenLIT, Pydantic AI and LiteLLM. They write 0 for a model that they have no price for.
  return reportedCost(a['gen_ai.usage.cost'] || a['operation.cost'] || a['gen_ai.cost.total_cost'] || undefined);
}

export function genAiModel(a: Attributes, embedding = false, inputExcludesCache = false): ModelReading {
  const requestModel = label(a[GEN_AI.requestModel]);
  const model = label(a[GEN_AI.responseModel]) ?? requestModel;
  const response = a['gcp.vertex.agent.llm_response'] ?? a['gen_ai.completion'];
  return {
    role: 'model',
    provider: label(a[GEN_AI.provider] ?? a['gen_ai.system']),
    model,
    requestModel,
    responseId: label(a[GEN_AI.responseId]),
    ...spanUsage(a, { model, embedding, inputExcludesCache, response }),
    cost: costOf(a),
    embedding,
  };
}

/** A span is named `{operation} {subject}`. */
function subjectOf(span: Span, operation: string): string | null {
  return span.name.startsWith(`${operation} `) ? span.name.slice(operation.length + 1) : null;
}

function eventValue(span: Span, name: string, key: string): unknown {
  return span.events.find((event) => event.name === name)?.attributes[key];
}

export function genAiTool(span: Span): ToolReading {
  const a = span.attributes;
  // After the standard names come those of OpenLIT, Pydantic AI, Google's ADK and Strands.
  const input = a[GEN_AI.toolArguments] ?? a['gen_ai.tool.input'] ?? a['gen_ai.tool.args'] ?? a.tool_arguments;
  const output = a[GEN_AI.toolResult] ?? a['gen_ai.tool.output'] ?? a.tool_response;
  return {
    role: 'tool',
    name: label(a[GEN_AI.toolName]) ?? subjectOf(span, 'execute_tool') ?? subjectOf(span, 'tools/call') ?? span.name,
    callId: label(a[GEN_AI.toolCallId]),
    arguments: jsonText(
      input ?? a['gcp.vertex.agent.tool_call_args'] ?? eventValue(span, 'gen_ai.tool.message', 'content'),
    ),
    result: jsonText(output ?? a['gcp.vertex.agent.tool_response'] ?? eventValue(span, 'gen_ai.choice', 'message')),
  };
}

const holdsApprovals = (messages: unknown): boolean =>
  typeof messages === 'string' && messages.includes('"tool_approval_re');

function readAgent(span: Span): ContainerReading {
  const a = span.attributes;
  const subject = subjectOf(span, 'invoke_agent');
  return {
    role: 'agent',
    // A run with no name of its own may be named after its model.
    name: label(a[GEN_AI.agentName]) ?? (subject === a[GEN_AI.requestModel] ? null : subject),
    total: a[GEN_AI.inputTokens] === undefined ? null : genAiModel(a),
    approvals: holdsApprovals(a[GEN_AI.outputMessages]) || holdsApprovals(a[GEN_AI.inputMessages]),
  };
}

/** The conventions have no such operation yet. The Vercel AI SDK gives it the keys of its own. */
function readReranker(a: Attributes): Reading {
  const ranked = a[GEN_AI.retrievalDocuments] ?? a['ai.ranking'];
  return readRerank(a[GEN_AI.retrievalQuery], ranked, a['ai.documents'], a[GEN_AI.requestModel]);
}

/** What a client and a server say to set up a session and keep it alive. */
const MCP_UPKEEP = /^(initialize|ping|server\/discover|logging\/setLevel|notifications\/.*|.*\/(list|(un)?subscribe))$/;

function readMcp(span: Span, method: string): Reading | null {
  if (method === 'tools/call') return genAiTool(span);
  if (method === 'resources/read') return readRetrieval(span.attributes['mcp.resource.uri'], null);
  return MCP_UPKEEP.test(method) ? { role: 'wrapper', name: null, visible: span.statusCode === STATUS_ERROR } : null;
}

/** With no operation that is known, the other standard attributes still say what a span is. */
function readByAttributes(span: Span): Reading | null {
  const a = span.attributes;
  const method = label(a['mcp.method.name']);
  if (method !== null) return readMcp(span, method);
  const model = genAiModel(a);
  if (model.model && (model.usage || model.provider) && a[GEN_AI.agentName] === undefined) return model;
  if (a[GEN_AI.toolName] !== undefined && !model.usage) return genAiTool(span);
  if (span.name.startsWith('invoke_agent ') || (a[GEN_AI.agentName] !== undefined && !model.model && model.usage)) {
    return readAgent(span);
  }
  if (model.usage) return model;
  const hasMessages = (a[GEN_AI.inputMessages] ?? a[GEN_AI.outputMessages]) !== undefined;
  return hasMessages ? { role: 'wrapper', name: null, visible: true } : null;
}

/** OpenTelemetry's GenAI conventions, current and older. Every span that no other dialect claims is tried here. */
export const genAi = {
  read(span) {
    const a = span.attributes;
    switch (a[GEN_AI.operation]) {
      case 'chat':
      case 'text_completion':
      case 'generate_content':
        return genAiModel(a);
      case 'embeddings':
        return genAiModel(a, true);
      case 'execute_tool':
        return genAiTool(span);
      case 'invoke_agent':
        return readAgent(span);
      case 'invoke_workflow':
      case 'agent_step':
      case 'execute_event_loop_cycle':
        return { role: 'wrapper', name: null };
      case 'retrieval': {
        const store = a['gen_ai.data_source.id'] ?? a['aws.bedrock.knowledge_base.id'];
        return readRetrieval(a[GEN_AI.retrievalQuery], a[GEN_AI.retrievalDocuments], store);
      }
      case 'rerank':
        return readReranker(a);
      case 'plan':
        return { role: 'plan', summary: null, items: [] };
      case 'search_memory':
        return genAiMemory(a, 'read');
      case 'create_memory':
      case 'update_memory':
      case 'upsert_memory':
        return genAiMemory(a, 'write');
      case 'delete_memory':
      case 'delete_memory_store':
        return genAiMemory(a, 'delete');
      // A response that is fetched again was paid for when it was made, and is no second call.
      case 'fetch_response':
      case 'create_agent':
      case 'create_memory_store':
        return null;
      default:
        return readByAttributes(span);
    }
  },
  input: genAiInput,
  output: genAiOutput,
  identity: {
    session: [GEN_AI.conversationId, 'session.id', 'gen_ai.session.id'],
    user: [GEN_AI.userId, 'enduser.id'],
  },
  structural: [
    /gen_ai\.(?:data_source\.id|retrieval\.top_k|embeddings\.dimension\.count|memory\.(?:store\.id|record\.(?:id|count)))/,
    /gen_ai\.request\.(?:choice\.count|encoding_formats|reasoning\.level|previous_response\.id)|openai\.api\.type/,
    /gen_ai\.(?:response\.status|conversation\.compacted|prompt\.(?:name|version)|skill\.name|main_agent\.(?:id|name))/,
    /gen_ai\.evaluation\.(?:name|score\.(?:value|label))/,
    /(?:gen_ai\.)?openai\.(?:request\.(?:seed|service_tier)|response\.system_fingerprint)/,
    /aws\.bedrock\.(?:guardrail|knowledge_base)\.id/,
    /mcp\.(?:method\.name|protocol\.version|session\.id)|jsonrpc\.request\.id|rpc\.response\.status_code/,
  ],
} satisfies Dialect;
