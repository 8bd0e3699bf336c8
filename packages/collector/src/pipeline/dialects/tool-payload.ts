import type { ToolReading } from './dialect.ts';
import { jsonText, parseJson, unquoted } from './json.ts';
import type { ToolResultPart } from './messages/chat-message.ts';
import { readMessage } from './messages/read-message.ts';
import { blockText } from './messages/read-part.ts';
import { readLiteral } from './read-literal.ts';
import { fieldsOf, flag, isFields } from './values.ts';

/** What OpenAI's Agents SDK, Pydantic AI, LangChain, the Vercel AI SDK, ADK and Mastra tell a model of a refused call. */
const REFUSAL =
  /^(?:\{"error": ?)?"?(?:Tool execution was not approved\.|The tool call was denied\.|User rejected the tool call for `|Tool (?:call )?execution denied\.|This tool call is rejected\.|Tool call was not approved by the user|Tool call limit exceeded\. Do not )/;

export const isRefusalText = (result: unknown): boolean => typeof result === 'string' && REFUSAL.test(result);

const STRUCTURED = /^\s*(?:\{|CallToolResult\(|(?:meta|content)=)/;
const FLAGGED = /is_?error["']?(?::\s*|=)"?true|status["']?(?::\s*|=)["']error/i;

/** The text of a result that says of itself that it is a failure, as MCP's results and tool messages can. Else null. */
export function flaggedError(result: string | null): string | null {
  if (result === null || !STRUCTURED.test(result) || !FLAGGED.test(result)) return null;
  // Python prints a model's fields with nothing around them and no commas between.
  if (/^\w+=/.test(result))
    return / is_?error=True(?: \w+=\S+)*$| tool_call_id='[^']*' status='error'$/i.test(result.slice(-300))
      ? result
      : null;
  const whole = fieldsOf(parseJson(result) ?? readLiteral(result));
  const message = isFields(whole.output) ? whole.output : whole;
  const fields = [message.kwargs, message.data].find(isFields) ?? message;
  const isMessage = 'tool_call_id' in fields || 'toolUseId' in fields || fields.role === 'tool';
  const flagged = [whole, fields].find(({ isError, is_error }) => flag(isError ?? is_error));
  const failed = flagged ?? (isMessage && fields.status === 'error' ? fields : null);
  return failed && (jsonText(blockText(failed.content ?? failed.result)) ?? result);
}

/** OpenAI's messages have no flag for a failure, so loops and frameworks tell the model in these words. */
const ERROR_TEXT = /^(\w{0,40}(Error|Exception): |An error occurred while running the tool)/;

/** How a call ended, by the result that the model was given. */
export function resultStatus({ result, status }: ToolResultPart): ToolResultPart['status'] {
  const text = jsonText(result);
  if (isRefusalText(text)) return 'denied';
  return status === 'ok' && (ERROR_TEXT.test(text ?? '') || flaggedError(text) !== null) ? 'error' : status;
}

/** What a tool returned. LangChain wraps it in a tool message, which also knows the call's id and whether it failed. */
export function toolOutput(output: unknown): Pick<ToolReading, 'callId' | 'result' | 'error'> {
  const wrapped = typeof output === 'string' && output.includes('"tool_call_id"') ? fieldsOf(parseJson(output)) : null;
  const part = wrapped && readMessage(isFields(wrapped.output) ? wrapped.output : wrapped)?.parts[0];
  const message = part?.type === 'tool_result' ? part : null;
  const text = message ? jsonText(message.result) : unquoted(output);
  const error = message?.status === 'error' ? (text ?? 'error') : flaggedError(text);
  return { callId: message?.callId ?? null, result: error === null ? text : null, error };
}

/** Decorators record a function's parameters as `{ args, kwargs }`, and OpenLLMetry LangChain's as `{ inputs }`. */
export function toolInput(input: unknown): string | null {
  if (typeof input !== 'string' || !/^\{\s*"(args|kwargs|input_str)":/.test(input)) return jsonText(input);
  const { args = [], kwargs, inputs, input_str: written, ...others } = fieldsOf(parseJson(input));
  if (written !== undefined) return jsonText(inputs ?? written);
  if (!Array.isArray(args) || Object.keys(others).length > 0) return input;
  if (args.length === 0) return jsonText(kwargs) ?? input;
  if (Object.keys(fieldsOf(kwargs)).length > 0) return input;
  return jsonText(args.length === 1 ? args[0] : args);
}
