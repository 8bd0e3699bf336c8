// LangGraph stops for a person by throwing, and is resumed with a `Command`. Tracers record both as they find them.
import { approves } from '@navlog/sdk/conventions';
import { jsonText } from '../json.ts';
import { readLiteral } from '../read-literal.ts';
import { type Fields, fieldsOf, isFields, label } from '../values.ts';

/** One thing that a paused run asks. LangChain's middleware names a call, and any other interrupt is only a question. */
export interface Question {
  interruptId: string | null;
  /** Its place among the questions of its interrupt, which are answered by a list in the same order. */
  index: number;
  tool: string | null;
  callId: string | null;
  arguments: string | null;
  reason: string | null;
}

export interface Reply {
  /** Null when the run was resumed with one value for whatever it had asked. */
  interruptId: string | null;
  index: number;
  /** Undefined when the answer says neither yes nor no. */
  approved: boolean | undefined;
  comment: string | null;
}

export const INTERRUPT_ID = /^[\da-f]{32}$/;

function actionsIn(value: unknown): Fields[] {
  const fields = fieldsOf(value);
  if (fields.tool_call_id !== undefined) return [fields];
  // Agent Inbox, and the first versions of the middleware, ask with a bare list.
  const listed = fields.action_requests ?? fields.actionRequests ?? value;
  if (!Array.isArray(listed)) return [];
  return listed.map(fieldsOf).flatMap((item): Fields[] => {
    if (isFields(item.action_request)) return [{ ...item.action_request, description: item.description }];
    return listed === value ? [] : [item];
  });
}

/** The questions in an interrupt's message. One that cannot be read is still a question. */
export function questionsIn(message: string): Question[] {
  const written = readLiteral(message.slice(Math.max(0, message.search(/[[(]/))));
  const interrupts = [written].flat(3).filter(isFields);
  return (interrupts.length > 0 ? interrupts : [{}]).flatMap(({ id, value }: Fields) => {
    const actions = actionsIn(value);
    return (actions.length > 0 ? actions : [{ description: value }]).map((action, index) => ({
      interruptId: label(id),
      index,
      tool: label(action.name ?? action.action),
      callId: label(action.tool_call_id),
      arguments: jsonText(action.args ?? action.arguments),
      reason: jsonText(action.description),
    }));
  });
}

/** Where OpenInference, Langfuse, OpenLLMetry, LangSmith and MLflow keep what a graph was started with. */
export const GRAPH_INPUT_KEYS = [
  'input.value',
  'langfuse.observation.input',
  'traceloop.entity.input',
  'gen_ai.prompt',
  'mlflow.spanInputs',
];

const COMMAND = /^(?:\{\s*"inputs?":\s*)?(?:\{\s*"(?:lg_name":\s*"Command"|graph":\s*null)|"?Command\()/;

function resumeIn(text: string): unknown {
  const whole = fieldsOf(readLiteral(text));
  const command = whole.input ?? whole.inputs ?? whole;
  return fieldsOf(typeof command === 'string' ? readLiteral(command) : command).resume;
}

function repliesTo(interruptId: string | null, answer: unknown): Reply[] {
  const { decisions } = fieldsOf(answer);
  const isList = Array.isArray(answer) && answer.length > 0 && answer.every((item) => fieldsOf(item).type);
  return (Array.isArray(decisions) ? decisions : isList ? answer : [answer]).map((decision, index) => {
    const { type, message } = fieldsOf(decision);
    const isBare = typeof decision === 'boolean' || type === 'approve' || type === 'accept';
    return {
      interruptId,
      index,
      approved: approves(decision),
      comment: jsonText(message ?? (isBare ? null : decision)),
    };
  });
}

/** What a person answered, when a graph's input is the command that resumes it. */
export function repliesIn(input: unknown): Reply[] {
  const resume = typeof input === 'string' && COMMAND.test(input) ? resumeIn(input) : null;
  if (resume === undefined || resume === null) return [];
  const entries = Object.entries(fieldsOf(resume));
  const byId = entries.length > 0 && entries.every(([key]) => INTERRUPT_ID.test(key));
  return byId ? entries.flatMap(([id, answer]) => repliesTo(id, answer)) : repliesTo(null, resume);
}
