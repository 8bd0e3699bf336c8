import { approves } from '../../support/approves.ts';
import { toText } from '../../support/to-text.ts';
import { type FrameworkRequest, recordDecision, recordPause } from '../framework-approvals.ts';

export interface Interrupt {
  id?: string;
  value?: unknown;
}

interface Action {
  name?: string;
  args?: unknown;
  description?: string;
  tool_call_id?: string;
}

export function recordInterrupts(interrupts: Interrupt[]): void {
  for (const request of interrupts.flatMap(requestsOf)) recordPause('interrupt', request);
}

/** `resume` is one answer, or answers by interrupt id. */
export function recordResume(interrupts: Interrupt[], resume: unknown): void {
  const byId = interrupts.some(({ id = '' }) => Object.hasOwn(Object(resume), id));
  for (const interrupt of interrupts) {
    const answer = byId ? Reflect.get(Object(resume), interrupt.id ?? '') : resume;
    if (answer === undefined) continue;
    const requests = requestsOf(interrupt);
    const listed = Object(answer).decisions ?? answer;
    const decisions: unknown[] = Array.isArray(listed) && listed.length === requests.length ? listed : [];
    for (const [index, request] of requests.entries()) {
      const decision = decisions[index] ?? answer;
      recordDecision(request, approves(decision), commentOf(decision));
    }
  }
}

/** What the person said, unless it was a bare yes or no. */
function commentOf(decision: unknown): string | undefined {
  const { type, message } = Object(decision);
  const isBare = typeof decision === 'boolean' || type === 'approve' || type === 'accept';
  return toText(message ?? (isBare ? undefined : decision));
}

/** LangChain's human-in-the-loop middleware names the tool calls. Any other interrupt is a question of its own. */
function requestsOf({ id, value }: Interrupt): FrameworkRequest[] {
  // Agent Inbox asks a list of questions, and is answered with a list.
  if (Array.isArray(value) && Object(value[0]).action_request) {
    return value.map((question, index) => ({ id: index === 0 ? id : `${id}:${index}`, reason: toText(question) }));
  }
  const { actionRequests, tool_call_id } = Object(value);
  const actions: Action[] | undefined = tool_call_id ? [value] : actionRequests;
  if (!Array.isArray(actions)) return [{ id, reason: toText(value) }];
  return actions.map((action, index) => ({
    id: `${id}:${index}`,
    tool: action.name,
    callId: action.tool_call_id,
    arguments: action.args,
    reason: action.description,
  }));
}
