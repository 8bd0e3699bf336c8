import { GEN_AI } from '@navlog/sdk/conventions';
import { type Span, STATUS_ERROR } from '../../../model/records.ts';
import { genAiModel } from '../conventions/gen-ai.ts';
import type { Dialect, Reading } from '../dialect.ts';
import { jsonText, parseJson } from '../json.ts';
import { objectUsage } from '../usage/usage.ts';
import { fieldsOf, label } from '../values.ts';
import {
  ADK,
  adkInput,
  adkOutput,
  adkWithoutContent,
  errorCodeIn,
  failureIn,
  HELD,
  REJECTED,
  responseOf,
  transferTarget,
  usageIn,
} from './adk-content.ts';
import { mendAdk } from './adk-mend.ts';
import { toolNameOf } from './adk-rounds.ts';

const NOT_SPECIFIED = '<not specified>';

function readModel({ attributes: a, statusCode }: Span): Reading {
  // A callback answered in the model's place, or in JavaScript the call failed. The span does not say which.
  if (a[GEN_AI.requestModel] === undefined && statusCode !== STATUS_ERROR) return { role: 'unknown' };
  const standard = genAiModel(a);
  // Only the response counts the cache and the thinking.
  const whole = objectUsage(usageIn(responseOf(a)), { model: standard.model });
  return {
    ...standard,
    ...(whole.usage && whole),
    provider: standard.provider === ADK.scope ? null : standard.provider,
  };
}

function readTool({ attributes: a, statusCode }: Span, name: string): Reading {
  const target = name === 'transfer_to_agent' ? transferTarget(a) : null;
  if (target !== null) return { role: 'handoff', name: target };
  const id = label(a[GEN_AI.toolCallId]);
  const call = { role: 'tool', name, callId: id === NOT_SPECIFIED ? null : id } as const;
  const [given, returned] = [jsonText(a[ADK.arguments]), jsonText(a[ADK.result])];
  // In JavaScript a tool that throws leaves its span empty, with no status.
  if (returned === null)
    return {
      ...call,
      arguments: given,
      result: null,
      error: statusCode === STATUS_ERROR ? null : 'The tool threw an error',
    };
  // With content switched off, both are written as empty objects.
  if (given === '{}' && returned === '{}') return { ...call, arguments: null, result: null };
  const fields = fieldsOf(parseJson(returned));
  const error = failureIn(fields);
  if (error === REJECTED) return { role: 'approval', outcome: 'rejected', tool: name, callId: call.callId };
  const result = 'result' in fields && Object.keys(fields).length === 1 ? jsonText(fields.result) : returned;
  return { ...call, arguments: given, result: error !== null || result === NOT_SPECIFIED ? null : result, error };
}

/** Google's Agent Development Kit. */
export const adk: Dialect = {
  read(span) {
    if (span.origin.scopeName !== ADK.scope) return null;
    if (span.name === 'call_llm') return readModel(span);
    const tool = toolNameOf(span);
    if (tool !== null) return readTool(span, tool);
    const agent = /^agent_run \[(.+)\]$/.exec(span.name)?.[1];
    if (agent) return { role: 'agent', name: agent };
    if (span.name.startsWith('execute_node')) return { role: 'wrapper', name: null, visible: true };
    return /^(?:invocation|execute_tool \(merged)/.test(span.name) ? { role: 'wrapper', name: null } : null;
  },
  input: ({ attributes }) => adkInput(attributes),
  output: ({ attributes }) => adkOutput(attributes),
  error({ attributes: a }) {
    // With a finish reason the code only repeats it, as when a reply is cut at the token limit.
    if (a[GEN_AI.finishReasons] !== undefined) return null;
    const response = responseOf(a);
    const code = errorCodeIn(response);
    return code && (label(response.errorMessage ?? response.error_message) ?? code);
  },
  paused: ({ attributes }) => failureIn(parseJson(attributes[ADK.result])) === HELD,
  identity: { session: ['gcp.vertex.agent.session_id'], user: [] },
  structural: [/gcp\.vertex\.agent\.(?:invocation|event)_id|adk\.node\.(?:status|path)/],
  mend: { scope: /^gcp\.vertex\.agent$/, spans: mendAdk },
  withoutContent: adkWithoutContent,
};
