// Some frameworks export nothing when they hold a call. Their run just ends, with the call asked for and not made.
import type { Attributes, Span } from '../../../model/records.ts';
import { parseJson } from '../json.ts';
import { type Fields, fieldsOf } from '../values.ts';

/** `unsure`: it is held for approval or is the application's to run, and only a later turn can tell which. */
export type Hold = 'approval' | 'deferral' | 'unsure';

export const PYDANTIC_TOOLS_KEY = 'model_request_parameters';

export const isOpenAiAgents = ({ origin }: Span): boolean => /openai.agents/.test(origin.scopeName);
export const isPydanticAi = ({ origin }: Span): boolean => origin.scopeName === 'pydantic-ai';

const PYDANTIC_KINDS = new Map<unknown, Hold>([
  ['unapproved', 'approval'],
  ['external', 'deferral'],
  ['deferred', 'deferral'],
]);

/** The tools that Pydantic AI holds without starting them. It lists them on each model call, with or without content. */
export function heldTools(parameters: Attributes[string] | undefined): Fields[] {
  const tools = fieldsOf(parseJson(parameters)).function_tools;
  return Array.isArray(tools) ? tools.map(fieldsOf).filter(({ kind }) => PYDANTIC_KINDS.has(kind)) : [];
}

/** For each tool that a model call asked for, what it means that the call was not made. */
export function holdsOf(model: Span): (tool: string | null) => Hold | undefined {
  // It runs every function that it is asked for, unless that needs approval.
  if (isOpenAiAgents(model)) return () => 'approval';
  if (model.attributes['ai.operationId'] !== undefined) return () => 'unsure';
  const tools = isPydanticAi(model) ? heldTools(model.attributes[PYDANTIC_TOOLS_KEY]) : [];
  const holds = new Map(tools.map(({ name, kind }) => [name, PYDANTIC_KINDS.get(kind)]));
  return (tool) => holds.get(tool);
}
