import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import type { Attributes, Origin, Span } from '../../../../model/records.ts';
import { flag, label } from '../../values.ts';
import {
  askedPerson,
  type Call,
  callAttributes,
  errorIn,
  minor,
  modelCall,
  type Piece,
  prompt,
  reply,
  SIDE_AGENT,
  tokenCounts,
  toolRun,
  verdict,
} from '../piece.ts';
import type { CodingAgent } from './agent.ts';

const MAIN_THREAD = /^(?:repl_main_thread|sdk|main$)/;

function sideAgentOf(a: Attributes): string | null {
  const source = label(a.query_source);
  return source === null || MAIN_THREAD.test(source) ? null : source;
}

function readModelCall(a: Attributes, failed: boolean): Piece {
  const parts = { cacheRead: a.cache_read_tokens, cacheWrite: a.cache_creation_tokens };
  const counts = { input_tokens: a.input_tokens, output_tokens: a.output_tokens };
  const details = {
    [GEN_AI.provider]: 'anthropic',
    [GEN_AI.responseId]: a.request_id,
    [DECISION.costAmount]: a.cost_usd,
    [DECISION.speed]: a.speed === 'fast' ? a.speed : null,
    [SIDE_AGENT]: sideAgentOf(a),
    ...tokenCounts(counts, { parts, inputExcludesCache: true }),
  };
  return modelCall(a.model, details, failed ? errorIn(a) : null);
}

const argumentsOnSpan = ({ full_command, file_path }: Attributes): string | null =>
  (full_command ?? file_path) === undefined ? null : JSON.stringify({ full_command, file_path });

const callOf = (a: Attributes): Call => ({
  name: a.tool_name,
  id: a.tool_use_id,
  arguments: a.tool_input ?? a.tool_parameters ?? argumentsOnSpan(a),
});

function readDecision(a: Attributes): Piece[] {
  if (a.decision !== 'accept' && a.decision !== 'reject') return [];
  const accepted = a.decision === 'accept';
  if (label(a.source)?.startsWith('user')) return askedPerson(callOf(a), accepted, a.source);
  return [verdict(callOf(a), accepted ? 'allow' : 'deny', a.source)];
}

const readResult = (a: Attributes): Piece => toolRun(callOf(a), flag(a.success) === false ? errorIn(a) : null);

function piecesOf({ name, attributes: a, events }: Span): Piece[] {
  switch (name) {
    case 'claude_code.interaction':
      return [minor(prompt(a.user_prompt))];
    case 'claude_code.llm_request':
      return [readModelCall(a, flag(a.success) === false)];
    case 'claude_code.tool': {
      const shown = events.find((event) => event.name === 'tool.output')?.attributes;
      const result = shown?.output ?? shown?.content;
      return [{ part: 'frame', attributes: { ...callAttributes(callOf(a)), [GEN_AI.toolResult]: result } }];
    }
    case 'claude_code.tool.blocked_on_user':
      return readDecision(a);
    case 'claude_code.tool.execution':
      return [readResult(a)];
    default:
      return [];
  }
}

/** Before 2.1.214 an event may lack the trace of its prompt. Spans are then left out of turns, or a run would count twice. */
function tracesEvents({ resource }: Origin): boolean {
  const version = label(resource['service.version']);
  return version === null || version.localeCompare('2.1.214', 'en', { numeric: true }) >= 0;
}

export const claudeCode: CodingAgent = {
  name: 'claude-code',
  sends: ({ scopeName }) => scopeName.startsWith('com.anthropic.claude_code'),
  readEvent(name, a) {
    switch (name) {
      case 'user_prompt':
        // A command such as /clear may never reach the model.
        return [a.command_name === undefined ? prompt(a.prompt) : minor(prompt(a.prompt))];
      case 'api_request':
      case 'api_error':
        return [readModelCall(a, name === 'api_error')];
      case 'api_refusal':
        // After a hop, another model was asked and the person saw no refusal.
        return flag(a.server_fallback_hop)
          ? []
          : [
              {
                part: 'detail',
                attributes: { [GEN_AI.responseId]: a.request_id, [GEN_AI.finishReasons]: ['refusal'] },
              },
            ];
      case 'assistant_response':
        return sideAgentOf(a) === null ? [reply(a.response)] : [];
      case 'tool_decision':
        return readDecision(a);
      case 'tool_result':
        // Older versions gave a rejected call a result too.
        return (a.decision_type ?? a.decision) === 'reject' ? [] : [readResult(a)];
      default:
        return [];
    }
  },
  readSpan(span) {
    const pieces = piecesOf(span);
    return tracesEvents(span.origin) ? pieces : pieces.map(minor);
  },
  homeOf({ attributes, origin }, hasTrace) {
    const promptId = label(attributes['prompt.id']);
    if (hasTrace && (promptId === null || tracesEvents(origin))) return 'trace';
    return promptId === null ? 'time' : { promptId };
  },
  moved: new Set(['prompt', 'user_prompt', 'response', 'tool_input']),
};
