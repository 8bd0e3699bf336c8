import { TAG_PREFIX } from '@navlog/sdk/conventions';
import { DIMENSIONS, LABELS } from '../../model/dimensions.ts';
import { WITHHELD } from '../../model/marker.ts';
import type { Attributes, AttributeValue } from '../../model/records.ts';
import { controlFlowWithoutContent, signalWithoutContent } from '../dialects/control-flow/without-content.ts';
import { DIALECTS } from '../dialects/dialects.ts';
import { keepingStops, stopInError } from '../dialects/guardrails/without-content.ts';
import { jsonText, parseJson } from '../dialects/json.ts';
import type { ProviderToolPart } from '../dialects/messages/chat-message.ts';
import { readPart, readToolResult } from '../dialects/messages/read-part.ts';
import { guardrailResult } from '../dialects/outcome.ts';
import { listedDocuments, readRetrieval } from '../dialects/retrieval.ts';
import { flaggedError, isRefusalText, toolOutput } from '../dialects/tool-payload.ts';
import { type Fields, fieldsOf, isFields, label, word } from '../dialects/values.ts';
import { anyOf } from './detect/finding.ts';

/** Attributes that describe the shape, usage and outcome of a step. Every other one may hold what somebody said. */
const STRUCTURAL = new RegExp(
  `^${anyOf(
    /decision\.(?:segment|role|risk|untrusted|in_progress|inferred|paused|node|usage\.(?:estimated|service_tier|speed)|budget|handoff\.to|plan\.step_id|cost\.\w+|memory\.(?:operation|key|source))/,
    /decision\.(?:verdict\.(?:outcome|rule|category|stage|policy_version|enforced|trial)|approval\.(?:id|outcome|approver))/,
    /gen_ai\.(?:operation\.name|provider\.name|system|output\.type|(?:agent|workflow)\.(?:name|id|version)|tool\.(?:name|type|call\.id))/,
    /gen_ai\.(?:request\.(?:model|max_tokens|temperature|top_[pk]|seed|stream|\w+_penalty)|response\.(?:id|model|finish_reasons?|time_to_first_chunk))/,
    /(?:gen_ai|ai|llm)\.(?:usage|token_count|cost)\.[\w.]+|gen_ai\.[\w.]+\.duration/,
    /(?:gen_ai\.(?:prompt|completion)|llm\.(?:input|output)_messages)\.\d+\.(?:[\w.]+\.)?(?:role|type|finish_reason|tool_call_id|tool_call\.id|function\.name|tool_calls\.\d+\.(?:id|name))/,
    /ai\.(?:operationId|model\.(?:id|provider)|toolCall\.(?:id|name)|telemetry\.functionId|response\.(?:id|model|finishReason|msTo\w+))/,
    /llm\.(?:system|provider|finish_reason|request\.type|(?:request\.|response\.)?model_name)|embedding\.model_name/,
    /openinference\.span\.kind|(?:tool|agent|operation|resource|event)\.name|tool(?:_call)?\.id|graph\.node\.\w+|(?:input|output)\.mime_type/,
    /langfuse\.(?:release|version|trace\.name|observation\.(?:type|level|model\.name|usage_details|cost_details))/,
    /traceloop\.(?:span\.kind|workflow\.name|entity\.(?:name|path))|anthropic\.message\.stop_reason|finish_reason|index/,
    /(?:guardrails?|guard|rail|governance|agt|policy)\.(?:[\w.]+\.)?(?:triggered|name|type|stop|action|decision|outcome|verdict|rule|rule_id|rule_name|version|phase|stage|mode|allowed|denied|blocked|enforced)/,
    /gen_ai\.(?:guardrail\.(?:name|status)|handoff\.(?:from|to)_agent|cost\.\w+)|operation\.cost|langfuse\.observation\.metadata\.langgraph_node/,
    /(?:(?:gen_ai\.)?openai|anthropic)\.response\.service_tier/,
    /(?:error|exception)\.type|exception\.escaped|http\.(?:request\.method|response\.status_code|route)|server\.(?:address|port)/,
    /service\.(?:name|namespace|version|instance\.id)|telemetry\.(?:sdk|distro)\.\w+|navlog\.[\w.]+/,
    ...DIALECTS.flatMap(({ structural }) => structural ?? []),
  )}$`,
);

/** Attributes whose JSON shows which tools a model asked for. They are kept as an outline. */
const OUTLINED =
  /^(?:gen_ai\.(?:input|output)\.messages|ai\.(?:prompt(?:\.messages)?|response\.toolCalls)|decision\.plan\.steps|(?:langfuse\.\w+\.)?metadata|message|tool_calls)$/;
const DOCUMENTS = /^(?:gen_ai\.retrieval\.documents|ai\.(?:documents|ranking))$/;
const OUTPUT = /^(?:output\.value|langfuse\.observation\.(?:output|status_message))$/;

const HOLDS_PARTS =
  /^(?:messages?|parts|blocks|content|choices|tool_calls|function|toolCall|generations|kwargs|output|dependsOn|response_metadata|contents|candidates|gen_ai\.(?:in|out)put\.messages)$/;
const KNOWN_WORD =
  /^(?:constructor|system|developer|user|assistant|model|ai|human|tool|text|reasoning|function|stop|length|end_turn|content_filter|blob|uri|file|image|(?:tool|function)[_-](?:calls?|use|result|call_response|call_output|approval[_-](?:request|response)))$/;
/** Gemini and Bedrock name a part's kind by its only key. */
const CALL_PART = /^(?:functionCall|function_call|toolUse)$/;
const RESULT_PART = /^(?:functionResponse|function_response|toolResult)$/;
const TOOL_RESULT = /^tool$|result$|response$|output$/;
const CALL_NAME =
  /^(?:id|name|tool|toolName|toolCallId|tool_call_id|tool_use_id|toolUseId|call_id|approvalId|approval_id|dependsOn)$/;
const SESSION_KEY = /^(?:(?:session|thread|conversation|user)_?id|langgraph_(?:node|step|checkpoint_ns))$/i;
const RESPONSE_ID = /^(?:msg|chatcmpl|resp)[_-][\w-]+$/;
const LANGCHAIN_CLASS = /^\["langchain(?:_core)?",[\w",]{1,60}Message(?:Chunk)?"\]$/;
const MAX_DEPTH = 12;

const OUTLINING = DIALECTS.filter((dialect) => dialect.withoutContent);
const LABEL_KEYS = new Set(LABELS.flatMap((label) => DIMENSIONS[label].attributes ?? []));

export const isStructural = (key: string): boolean => LABEL_KEYS.has(key) || STRUCTURAL.test(key);

const isRefusal = (result: AttributeValue): boolean =>
  isRefusalText(result) || (isFields(result) && (result.denied === true || result.type === 'execution-denied'));

const isFailure = ({ status }: Attributes, result: AttributeValue): boolean =>
  status === 'error' || flaggedError(jsonText(result)) !== null;

const holdsResults = (parts: AttributeValue): boolean =>
  Array.isArray(parts) &&
  parts.every((part) => isFields(part) && typeof part.type === 'string' && TOOL_RESULT.test(part.type));

/** A provider's tool, in whatever form it came, as the shortest item that says its name, its id and how it ended. */
function providerOutline({ callId, call, outcome }: ProviderToolPart): AttributeValue {
  const id = word(callId);
  const ending = { output: WITHHELD, error: outcome?.failed ? WITHHELD : null };
  if (!call) return { type: 'server_tool_call_response', id, server_tool_call_response: ending };
  const asked = { id, name: word(call.name), arguments: WITHHELD };
  return outcome ? { type: 'mcp_call', ...asked, ...ending } : { type: 'server_tool_call', ...asked };
}

function resultOutline(part: Fields): AttributeValue {
  const { callId, status } = readToolResult(part);
  return { id: word(callId), status: status === 'ok' ? 'success' : 'error', response: WITHHELD };
}

/** How many documents there were, with their order and scores. */
function documentsOutline(value: AttributeValue): AttributeValue {
  const outlined = listedDocuments(value)?.map((item) => {
    const { index } = fieldsOf(item);
    const score = readRetrieval(null, [item]).documents?.[0]?.score ?? null;
    return { content: WITHHELD, score, ...(typeof index === 'number' && { index }) };
  });
  return outlined ? JSON.stringify(outlined) : WITHHELD;
}

/** Keeps the roles, the types of parts, and the names and ids of tool calls. Keys too are kept only from known lists. */
function outline(value: AttributeValue, isCall: boolean, depth: number): AttributeValue {
  if (value === null) return null;
  if (isCall && word(value) !== null) return value;
  if (typeof value !== 'object' || depth > MAX_DEPTH) return WITHHELD;
  if (Array.isArray(value)) return value.map((item) => outline(item, isCall, depth + 1));
  const part = readPart(value);
  if (part?.type === 'provider_tool') return providerOutline(part);
  const sort = [value.type, value.role].find((name) => typeof name === 'string') ?? '';
  const namesCall = isCall || 'toolName' in value || (KNOWN_WORD.test(sort) && /tool|function/.test(sort));
  const kept: Record<string, AttributeValue> = {};
  for (const [key, member] of Object.entries(value)) {
    if (TOOL_RESULT.test(sort) && isFailure(value, member)) kept.is_error = true;
    const text = typeof member === 'string' ? member : '';
    if (/^(?:role|type|finish_reason)$/.test(key) && KNOWN_WORD.test(text)) kept[key] = text;
    else if ((key === 'index' && typeof member === 'number') || (key === 'thought' && member === true))
      kept[key] = member;
    else if (CALL_PART.test(key) && isFields(member)) kept[key] = outline(member, true, depth + 1);
    else if (RESULT_PART.test(key) && isFields(member)) kept[key] = resultOutline(member);
    else if (namesCall && CALL_NAME.test(key)) kept[key] = outline(member, true, depth + 1);
    else if ((key === 'id' && RESPONSE_ID.test(text)) || (depth === 0 && SESSION_KEY.test(key))) kept[key] = member;
    else if (/^(?:usage(?:_metadata|Metadata)?|token_usage)$/.test(key)) kept[key] = tokenCounts(member);
    else if (/^(?:approved|is_error)$/.test(key) && /^tool/.test(sort)) kept[key] = member === true;
    else if (TOOL_RESULT.test(sort) && isRefusal(member))
      kept[/^(?:response|output)$/.test(key) ? key : 'result'] = { denied: true };
    else if (key === 'id' && LANGCHAIN_CLASS.test(JSON.stringify(member))) kept[key] = member;
    else if (HOLDS_PARTS.test(key) && (!TOOL_RESULT.test(sort) || (sort === 'tool' && holdsResults(member)))) {
      kept[key] = outline(member, /^(?:tool_calls|function|toolCall)$/.test(key), depth + 1);
    } else if (HOLDS_PARTS.test(key) || /^(?:text|title|prompt|arguments|args|input|response|result)$/.test(key))
      kept[key] = WITHHELD;
  }
  return kept;
}

/** Some providers report cache use only among their own details of a response. */
function tokenCounts(value: unknown, depth = 0): Attributes {
  const counts = Object.entries(depth <= MAX_DEPTH && isFields(value) ? value : {}).flatMap(
    ([key, member]): [string, AttributeValue][] => {
      if (typeof member === 'number') return /token|cache|reasoning|audio/i.test(key) ? [[key, member]] : [];
      const inner = tokenCounts(member, depth + 1);
      return Object.keys(inner).length > 0 ? [[key, inner]] : [];
    },
  );
  return Object.fromEntries(counts);
}

function outlineOf(value: AttributeValue, isCall: boolean): AttributeValue {
  if (typeof value !== 'string') return outline(value, isCall, 0);
  try {
    const parsed: AttributeValue = JSON.parse(value);
    return typeof parsed === 'object' ? JSON.stringify(outline(parsed, isCall, 0)) : WITHHELD;
  } catch {
    return WITHHELD;
  }
}

/** Some producers tell that a guardrail stopped something only in an error. */
export const statusWithoutContent = (message: string): string =>
  stopInError(message) ?? signalWithoutContent(message) ?? WITHHELD;

export const bodyWithoutContent = (body: AttributeValue): AttributeValue => outlineOf(body, false);

function outlineAttribute(attributes: Attributes, key: string): AttributeValue {
  const value = attributes[key] ?? null;
  // Not structural, since a value that the span gives away elsewhere must still be hidden in a tag.
  if (key.startsWith(TAG_PREFIX) && typeof value !== 'object') return value;
  for (const dialect of OUTLINING) {
    const own = dialect.withoutContent?.(attributes, key, outputOutline);
    if (own !== undefined) return own;
  }
  const flow = controlFlowWithoutContent(attributes, key);
  if (flow !== null) return flow;
  if (OUTLINED.test(key)) return outlineOf(value, /^decision|tool_?calls$/i.test(key));
  if (DOCUMENTS.test(key)) return documentsOutline(value);
  if (key === 'ai.response.providerMetadata') return JSON.stringify(tokenCounts(parseJson(value)));
  if (!OUTPUT.test(key)) return WITHHELD;
  const sort = label(attributes['openinference.span.kind'] ?? attributes['langfuse.observation.type'])?.toLowerCase();
  return outputOutline(value, sort);
}

/** What stays of a span's output, by the sort of span. */
function outputOutline(value: AttributeValue, sort: string | undefined): AttributeValue {
  if (sort === 'retriever' || sort === 'reranker') return documentsOutline(value);
  if (sort === 'llm' || sort === 'generation') return outlineOf(value, false);
  const { callId, error } = toolOutput(sort === 'tool' ? value : null);
  if (callId)
    return JSON.stringify({
      role: 'tool',
      tool_call_id: callId,
      status: error ? 'error' : 'success',
      content: WITHHELD,
    });
  const outcome = sort === 'guardrail' && guardrailResult(value)?.outcome;
  return outcome ? JSON.stringify({ outcome }) : WITHHELD;
}

/** What is stored at the no-content level in place of an attribute that is not structural. */
export const attributeWithoutContent = (attributes: Attributes, key: string): AttributeValue =>
  keepingStops(attributes, key, outlineAttribute(attributes, key));
