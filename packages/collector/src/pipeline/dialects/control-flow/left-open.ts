// Some frameworks export nothing when they hold a call. Their run just ends, with the call asked for and not made.
import type { Attributes, Span } from '../../../model/records.ts';
import { parseJson } from '../json.ts';
import { type Fields, fieldsOf } from '../values.ts';

/**
 * `deferral`: it waits, for a person or for a result that the application is to bring.
 * `unsure`: the same, unless the call itself is the run's answer. Only a later turn can tell.
 */
export type Hold = 'approval' | 'deferral' | 'unsure';

/** Comes before a held call's id. That a tool ran must never stand for an approval that a policy asked for by the bare id. */
export const HELD = 'held ';

/** Marks a tool's span that may stand for a hold and not for a run. */
export const MAYBE_HELD = 'navlog.maybe_held';

export const PYDANTIC_TOOLS_KEY = 'model_request_parameters';
export const TOOL_CHOICE_KEY = 'ai.prompt.toolChoice';

export const isVercelAi = ({ attributes }: Span): boolean => attributes['ai.operationId'] !== undefined;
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

/** A run in which the model must call a tool gives its answer by one that is never run. */
export const forcesTool = (choice: Attributes[string] | undefined): boolean =>
  typeof choice === 'string' && /"type":"(?:required|tool)"/.test(choice);

/** For each tool that a model call asked for, what it means that the call was not made. */
export function holdsOf(model: Span): (tool: string | null) => Hold | undefined {
  // It runs every function that it is asked for, unless that needs approval.
  if (isOpenAiAgents(model)) return () => 'approval';
  if (isVercelAi(model)) return () => (forcesTool(model.attributes[TOOL_CHOICE_KEY]) ? 'unsure' : 'deferral');
  const tools = isPydanticAi(model) ? heldTools(model.attributes[PYDANTIC_TOOLS_KEY]) : [];
  const holds = new Map(tools.map(({ name, kind }) => [name, PYDANTIC_KINDS.get(kind)]));
  return (tool) => holds.get(tool);
}
