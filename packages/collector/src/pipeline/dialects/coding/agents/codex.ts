import { GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes } from '../../../../model/records.ts';
import { flag, label } from '../../values.ts';
import {
  askedPerson,
  type Call,
  errorIn,
  IN_RUN,
  minor,
  modelCall,
  note,
  type Piece,
  prompt,
  reply,
  request,
  tokenCounts,
  toolRun,
  verdict,
} from '../piece.ts';
import type { CodingAgent } from './agent.ts';

/** A call that a rule forbids gets no decision event, and only its result tells. */
const FORBIDDEN = /^[^\n]*(?:` rejected: |patch rejected: |approval policy is \w+; reject|blocked by \w+ hook)/;
/** A command that ran has `success`, however it ended. The lines before `Output:` are Codex's own. */
const EXITED_BADLY = /^(?:(?!Output:)[^\n]*\n){0,4}(?:Process exited with code|Exit code:) -?[1-9]/;

/** These never run without a decision event. */
const DECIDED_TOOLS: readonly unknown[] = ['exec_command', 'shell', 'shell_command', 'apply_patch'];

const callOf = (a: Attributes): Call => ({ name: a.tool_name, id: a.call_id, arguments: a.arguments });

function readDecision(a: Attributes): Piece[] {
  const [decision, source] = [label(a.decision) ?? '', label(a.source)?.toLowerCase()];
  const approved = /^approved|allow/.test(decision);
  if (!approved && !/denied|deny|abort|timed_?out/.test(decision)) return [note(`decision on ${label(a.tool_name)}`)];
  // `codex exec` has nobody to ask, and turns each question down in the user's name.
  if (source === 'user' && a.originator === 'codex_exec')
    return [verdict(callOf(a), approved ? 'allow' : 'deny', 'unattended')];
  if (source === 'user') return askedPerson(callOf(a), approved, source);
  return [verdict(callOf(a), approved ? 'allow' : 'deny', source)];
}

function readResult(a: Attributes): Piece {
  const output = label(a.output) ?? '';
  const unsuccessful = flag(a.success) === false;
  if (unsuccessful && FORBIDDEN.test(output))
    return { ...verdict(callOf(a), 'deny', 'policy', output), part: 'result', error: 'denied' };
  const failed = unsuccessful || EXITED_BADLY.test(output);
  return failed ? toolRun(callOf(a), output || 'error') : toolRun(callOf(a), null, a.output);
}

/** Saying no in the terminal stops the turn, and logs no decision. If the call had one, it was stopped as it ran. */
function readAborted(call: Call): Piece[] {
  const question = DECIDED_TOOLS.includes(call.name) ? askedPerson(call, false, 'user') : [];
  return [...question, toolRun(call, 'aborted')].map(minor);
}

function readStreamEvent(a: Attributes): Piece[] {
  if (a['error.message'] !== undefined) return [minor(modelCall(a.model, {}, errorIn(a)))];
  if (a.input_token_count === undefined) return [];
  const counts = { input_tokens: a.input_token_count, output_tokens: a.output_token_count };
  const parts = {
    cacheRead: a.cached_token_count,
    cacheWrite: a.cache_write_token_count,
    reasoning: a.reasoning_token_count,
  };
  // With tracing on, this is the one event that has no trace id, and a span in the prompt's trace repeats its counts.
  return [minor(modelCall(a.model, tokenCounts(counts, { parts })))];
}

export const codex: CodingAgent = {
  name: 'codex',
  // Its tracer takes the name of the service, which differs from one front end to the next.
  sends: ({ scopeName, resource }) =>
    scopeName.startsWith('codex_otel') ||
    (resource['telemetry.sdk.language'] === 'rust' &&
      resource.env !== undefined &&
      /^codex/i.test(label(resource['service.name']) ?? '')),
  readEvent(name, a) {
    switch (name) {
      case 'user_prompt':
        return [prompt(a.prompt)];
      case 'api_request':
      case 'websocket_request':
        // It also asks for the list of models, and warms a connection up before any prompt.
        if (!/responses|completions/.test(label(a.endpoint) ?? 'responses')) return [];
        if (a['error.message'] !== undefined) return [minor(modelCall(a.model, {}, errorIn(a)))];
        return [minor(request(a.model, {}))];
      case 'sse_event':
        return readStreamEvent(a);
      case 'agent_response':
        return [reply(a.response)];
      case 'tool_decision':
        return readDecision(a);
      case 'tool_result':
        return [readResult(a)];
      default:
        return [];
    }
  },
  readSpan({ name, attributes: a }) {
    if (name === 'session_task.turn') return [prompt(null, { [GEN_AI.conversationId]: label(a['thread.id']) })];
    if (name === 'session_task.run' || name === 'run_turn') return [prompt(null)];
    if (name === 'handle_responses' && a[GEN_AI.inputTokens] !== undefined)
      return [
        modelCall(a.model, { [GEN_AI.reasoningTokens]: a['codex.usage.reasoning_output_tokens'], [IN_RUN]: true }),
      ];
    return flag(a.aborted) ? readAborted({ name: a.tool_name ?? name, id: a.call_id }) : [];
  },
  homeOf: (_, hasTrace) => (hasTrace ? 'trace' : 'time'),
  moved: new Set(['prompt', 'response', 'arguments', 'output']),
};
