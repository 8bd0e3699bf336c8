// Frameworks pause, refuse and jump by throwing, and tracers record that as a failure. Any dialect may read such a span.
import { GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes, Span } from '../../../model/records.ts';
import { label } from '../values.ts';
import { graphStepOf } from './lang-graph.ts';

export type Signal =
  /** LangGraph's, whose message holds the questions. */
  | { kind: 'interrupt'; message: string; mayBeJump?: boolean }
  /** The call waits for a person's approval, or for a result that the application is to bring. */
  | { kind: 'approval' | 'deferral' }
  | { kind: 'refusal'; callId: string | null; comment: string | null }
  /** Control passes to another node or graph. */
  | { kind: 'jump' };

export const DEFERRAL_KEY = 'pydantic_ai.tool.deferral.name';
export const LANGFUSE_STATUS_KEY = 'langfuse.observation.status_message';

const NAMED =
  /^\s*(?:\w+\.){0,4}(GraphInterrupt|NodeInterrupt|ParentCommand|ApprovalRequired|CallDeferred)(?:[:(\n]|$)/;
/** Some tracers keep only an exception's message. These are an interrupt's in Python and in JavaScript. */
const INTERRUPT =
  /^[([]Interrupt\(value=|^\[\n {2}\{\n {4}"id": "[^"]*",?\n|^\[\n[\s\S]*?\n(?:Graph|Node)Interrupt: \[/;
const JUMP = /^Command\((?:graph|update|goto)=/;
/** OpenAI's Agents SDK adds this to whatever the model is told. */
const REJECTED = /Tool execution for (\S{1,200}) was manually rejected by user/;

function named(name: unknown, message: string): Signal | null {
  switch (name) {
    case 'GraphInterrupt':
    case 'NodeInterrupt':
      return { kind: 'interrupt', message };
    case 'ParentCommand':
      return { kind: 'jump' };
    case 'ApprovalRequired':
      return { kind: 'approval' };
    case 'CallDeferred':
      return { kind: 'deferral' };
    default:
      return null;
  }
}

/** What an exception's message, or a span's status, stands for when it is no failure. */
export function signalIn(message: string): Signal | null {
  if (INTERRUPT.test(message)) return { kind: 'interrupt', message };
  if (JUMP.test(message)) return { kind: 'jump' };
  const callId = REJECTED.exec(message)?.[1];
  if (callId) return { kind: 'refusal', callId, comment: /^(.+?): \{["']tool_name/s.exec(message)?.[1] ?? null };
  return named(NAMED.exec(message)?.[1], message);
}

export const HELD_RESULT = 'FunctionToolResult(run_item=ToolApprovalItem(';

/** In Python, OpenAI's Agents SDK gives a held call a span, whose result is the request for approval. */
export const isHeldResult = (result: string | null): boolean =>
  result?.startsWith('FunctionToolResult(') === true && result.includes('run_item=ToolApprovalItem(');

/** Langfuse for Python may keep nothing of a node's interrupt, or of its jump, but the zero cost of any exception. */
const threwUnnamed = (a: Attributes): boolean =>
  a['langfuse.observation.cost_details'] === '{"total": 0}' &&
  (a['langfuse.observation.level'] ?? 'DEFAULT') === 'DEFAULT' &&
  a['langfuse.observation.output'] === undefined &&
  graphStepOf(a) !== null;

export function signalOf({ attributes, events, statusMessage }: Span): Signal | null {
  const deferral = attributes[DEFERRAL_KEY];
  if (deferral !== undefined) return named(deferral, '');
  const exception = events.findLast(({ name }) => name === 'exception')?.attributes;
  const type = label(exception?.['exception.type'] ?? attributes[GEN_AI.errorType]);
  const message = label(exception?.['exception.message']) ?? label(attributes[LANGFUSE_STATUS_KEY]) ?? statusMessage;
  if (!message && threwUnnamed(attributes)) return { kind: 'interrupt', message, mayBeJump: true };
  return (message ? signalIn(message) : null) ?? (type === null ? null : named(NAMED.exec(type)?.[1], message));
}
