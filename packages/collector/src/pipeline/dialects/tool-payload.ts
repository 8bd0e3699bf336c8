import type { ToolReading } from './dialect.ts';
import { jsonText, parseJson, unquoted } from './json.ts';
import { readMessage } from './messages/read-message.ts';
import { fieldsOf, isFields } from './values.ts';

/** What a tool returned. LangChain wraps it in a tool message, which also knows the call's id and whether it failed. */
export function toolOutput(output: unknown): Pick<ToolReading, 'callId' | 'result' | 'error'> {
  const wrapped = typeof output === 'string' && output.includes('"tool_call_id"') ? fieldsOf(parseJson(output)) : null;
  const part = wrapped && readMessage(isFields(wrapped.output) ? wrapped.output : wrapped)?.parts[0];
  if (part?.type !== 'tool_result') return { callId: null, result: unquoted(output), error: null };
  const text = jsonText(part.result);
  const failed = part.status === 'error';
  return { callId: part.callId, result: failed ? null : text, error: failed ? (text ?? 'error') : null };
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
