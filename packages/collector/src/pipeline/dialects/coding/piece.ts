// What a coding agent reports, in the standard attributes. Each piece is stored as a span.
import { DECISION, GEN_AI, type Outcome } from '@navlog/sdk/conventions';
import type { Attributes, AttributeValue, Span } from '../../../model/records.ts';
import { objectUsage, type UsageOptions } from '../usage/usage.ts';
import { label } from '../values.ts';

export const PART = 'navlog.coding.part';
/** On a model call that is not the conversation's own: a sub-agent's, or one that routes, titles or compacts. */
export const SIDE_AGENT = 'navlog.coding.side_agent';
/** On a piece that says too little by itself: it makes no turn, or no step where the agent's events are missing. */
export const MINOR = 'navlog.coding.minor';
/** On a model call that lies inside the agent's span around the prompt, so that the run is not over until that comes. */
export const IN_RUN = 'navlog.coding.in_run';
/** On a piece that is timed from when its call was queued, perhaps behind others. */
export const QUEUED = 'navlog.coding.queued';
export const EVENT_NAME = 'event.name';

/**
 * A `request` opens the `model` call that follows it, and a `detail` adds to the one with its response id. A `result` says
 * how a tool call ended. A `frame` names the tool of the spans inside it. A `note` is shown by its name alone. `next` marks
 * when the session's next prompt came.
 */
export type Part =
  'prompt' | 'request' | 'model' | 'detail' | 'verdict' | 'approval' | 'result' | 'frame' | 'reply' | 'note' | 'next';

export const partOf = ({ attributes }: Span): Part | undefined => attributes[PART] as Part | undefined;

export const ofPart = (pieces: readonly Span[], part: Part): Span[] => pieces.filter((span) => partOf(span) === part);

/** It was a log event, and not one of the agent's own spans. */
export const isEvent = ({ attributes }: Span): boolean => attributes[EVENT_NAME] !== undefined;

export const isSide = ({ attributes }: Span): boolean => attributes[SIDE_AGENT] !== undefined;

export const isMinor = ({ attributes }: Span): boolean => attributes[MINOR] === true;

export type Given = AttributeValue | undefined;

export interface Piece {
  part: Part;
  /** Those with no value are left out. */
  attributes: Record<string, Given>;
  name?: string;
  error?: string | null;
}

export interface Call {
  name?: Given;
  id?: Given;
  arguments?: Given;
}

const PLACEHOLDER = /^[<[]REDACTED[>\]]$/;

function messagesOf(role: string, text: Given): string | undefined {
  if (typeof text !== 'string' || text === '' || PLACEHOLDER.test(text)) return undefined;
  return JSON.stringify([{ role, parts: [{ type: 'text', content: text }] }]);
}

export const prompt = (text: Given, more?: Piece['attributes']): Piece => ({
  part: 'prompt',
  attributes: { [DECISION.segment]: 'input', [GEN_AI.inputMessages]: messagesOf('user', text), ...more },
});

export const reply = (text: Given): Piece => ({
  part: 'reply',
  attributes: { [DECISION.segment]: 'answer', [GEN_AI.outputMessages]: messagesOf('assistant', text) },
});

export const modelCall = (model: Given, more?: Piece['attributes'], error: string | null = null): Piece => ({
  part: 'model',
  attributes: { [GEN_AI.operation]: 'chat', [GEN_AI.requestModel]: model, ...more },
  error,
});

export const request = (model: Given, more: Piece['attributes']): Piece => ({
  ...modelCall(model, more),
  part: 'request',
});

export function tokenCounts(
  counts: { input_tokens: Given; output_tokens: Given; total_tokens?: Given },
  options: UsageOptions,
): Piece['attributes'] {
  const { usage } = objectUsage(counts, options);
  return {
    [GEN_AI.inputTokens]: usage?.inputTokens,
    [GEN_AI.outputTokens]: usage?.outputTokens,
    [GEN_AI.cacheReadTokens]: usage?.cachedInputTokens,
    [GEN_AI.cacheWriteTokens]: usage?.cacheWriteTokens,
    [GEN_AI.reasoningTokens]: usage?.reasoningTokens,
  };
}

export const callAttributes = (call: Call): Piece['attributes'] => ({
  [GEN_AI.toolName]: call.name,
  [GEN_AI.toolCallId]: call.id,
  [GEN_AI.toolArguments]: call.arguments,
});

/** `rule` is the agent's word for what decided. */
export const verdict = (call: Call, outcome: Outcome, rule: Given, reason?: Given): Piece => ({
  part: 'verdict',
  attributes: {
    [DECISION.segment]: 'verdict',
    [DECISION.verdictOutcome]: outcome,
    [DECISION.verdictRule]: rule,
    [DECISION.verdictReason]: reason,
    ...callAttributes(call),
  },
});

/** The call was put to a person, who answered. */
export const askedPerson = (call: Call, approved: boolean, rule: Given): Piece[] => [
  verdict(call, 'escalate', rule),
  {
    part: 'approval',
    attributes: {
      [DECISION.approvalOutcome]: approved ? 'approved' : 'rejected',
      ...callAttributes({ name: call.name, id: call.id }),
    },
  },
];

export const toolRun = (call: Call, error: string | null, result?: Given): Piece => ({
  part: 'result',
  attributes: { [GEN_AI.operation]: 'execute_tool', ...callAttributes(call), [GEN_AI.toolResult]: result },
  error,
});

export const minor = (piece: Piece): Piece => ({ ...piece, attributes: { ...piece.attributes, [MINOR]: true } });

export const queued = (piece: Piece): Piece => ({ ...piece, attributes: { ...piece.attributes, [QUEUED]: true } });

export const note = (name: string): Piece => ({ part: 'note', attributes: {}, name });

export const errorIn = (a: Attributes): string =>
  label(a.error) ?? label(a['error.message']) ?? label(a.error_type) ?? 'error';
