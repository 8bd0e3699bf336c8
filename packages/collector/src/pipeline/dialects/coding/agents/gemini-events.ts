// Qwen Code began as a fork of Gemini CLI, and their events are still much alike.
import { GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes } from '../../../../model/records.ts';
import { jsonText, parseJson } from '../../json.ts';
import { fieldsOf, flag, label } from '../../values.ts';
import {
  askedPerson,
  type Call,
  errorIn,
  type Given,
  modelCall,
  type Piece,
  prompt,
  queued,
  request,
  SIDE_AGENT,
  tokenCounts,
  toolRun,
  verdict,
} from '../piece.ts';

export interface Fork {
  /** The decisions that only a person makes, beside `reject`. */
  approvals: readonly unknown[];
  /** Null for a model call of the conversation itself. */
  sideAgentOf(attributes: Attributes): string | null;
  /** Adds what a successful call said to its piece. */
  withResponse(call: Piece, text: Given): Piece[];
}

export const MOVED = ['prompt', 'request_text', 'response_text', 'function_args'];

const DENIALS: readonly unknown[] = ['policy_violation', 'execution_denied'];
/** Under an editor, Gemini CLI logs no decision, and only the error's words tell. */
const DENIED_IN_EDITOR = /^Tool execution for "[^"]*" denied by policy/;
const REJECTED_IN_EDITOR = /^Tool "[^"]*" was canceled by the user/;

/** The first prompt shares its message with a description of the workspace, which nobody typed. */
const CONTEXT_END = '</session_context>"},{"text":';
const apartFromContext = (history: Given): Given =>
  label(history)?.replace(CONTEXT_END, '</session_context>"}]},{"role":"user","parts":[{"text":');

export const compactArguments = (value: unknown): string | null => jsonText(parseJson(value) ?? value);

/** Gemini CLI calls a command a success however it ended, and gives its exit code among the result's data. */
export function exitError(data: unknown): string | null {
  const { exitCode } = fieldsOf(data);
  return typeof exitCode === 'number' && exitCode !== 0 ? `Exit Code: ${exitCode}` : null;
}

/** One event tells of the decision and of the run. */
function readToolCall(a: Attributes, id: string, { approvals }: Fork): Piece[] {
  const call: Call = {
    name: a.function_name,
    id: label(a.call_id) ?? id,
    arguments: compactArguments(a.function_args),
  };
  const [decision, succeeded] = [label(a.decision), flag(a.success) === true];
  const failure = label(a.error ?? a.error_type);
  const notStarted = a.execution_status === 'not_started';
  if (DENIALS.includes(a.error_type) && (decision === null || notStarted || decision === 'reject'))
    return [verdict(call, 'deny', a.error_type, a.error)];
  if (DENIED_IN_EDITOR.test(failure ?? '')) return [verdict(call, 'deny', 'policy_violation', a.error)];
  if (REJECTED_IN_EDITOR.test(failure ?? '') || (decision === 'reject' && !succeeded && failure === null))
    return askedPerson(call, false, 'user');
  // It was queued behind a call that was rejected, or the turn was stopped.
  if (!succeeded && failure === null && (decision === null || notStarted)) return [verdict(call, 'deny', 'cancelled')];
  const run = toolRun(call, succeeded ? exitError(parseJson(a.metadata)) : errorIn(a));
  if (decision === null) return [run];
  // Gemini CLI logs "allow for all future sessions" as `reject`, and then runs the call.
  if (decision === 'reject' || approvals.includes(decision)) return [...askedPerson(call, true, 'user'), run];
  return [verdict(call, 'allow', decision), run];
}

function readResponse(a: Attributes, side: string | null): Piece {
  const counts = {
    input_tokens: a.input_token_count,
    output_tokens: a.output_token_count,
    total_tokens: a.total_token_count,
  };
  const parts = {
    cacheRead: a.cached_content_token_count,
    reasoning: a.thoughts_token_count,
    toolUse: a.tool_token_count,
  };
  const details = { [GEN_AI.responseId]: a.response_id, [SIDE_AGENT]: side };
  return modelCall(a.model, { ...details, ...tokenCounts(counts, { parts }) });
}

export function readForkEvent(name: string, a: Attributes, id: string, fork: Fork): Piece[] {
  const side = fork.sideAgentOf(a);
  switch (name) {
    case 'user_prompt':
      return [prompt(a.prompt)];
    case 'api_request':
      return side === null ? [request(a.model, { [GEN_AI.inputMessages]: apartFromContext(a.request_text) })] : [];
    case 'api_response':
      return side === null ? fork.withResponse(readResponse(a, side), a.response_text) : [readResponse(a, side)];
    case 'api_error':
      return [modelCall(a.model, { [SIDE_AGENT]: side }, errorIn(a))];
    case 'tool_call':
      return readToolCall(a, id, fork).map(queued);
    default:
      return [];
  }
}
