import type { Attributes, Span } from '../../model/records.ts';
import type { Cost } from '../../model/step.ts';
import type { Dialect, ModelReading, Reading, Usage } from './dialect.ts';
import { genAiModel } from './gen-ai.ts';
import { parseJson } from './json.ts';
import { isLangChainPlumbing, responseFacts } from './lang-chain.ts';
import { readMessages } from './messages/read-messages.ts';
import { guardrailResult } from './outcome.ts';
import { toolInput, toolOutput } from './tool-payload.ts';
import { normaliseUsage, responseUsage, tokens } from './usage.ts';
import { fieldsOf, label, reportedCost } from './values.ts';

const INPUT = 'langfuse.observation.input';
const OUTPUT = 'langfuse.observation.output';
const LEVEL = 'langfuse.observation.level';
const STATUS = 'langfuse.observation.status_message';

/** Langfuse's usage types do not overlap: `input` is only what no other `input_*` type counts. */
function usageOf(value: unknown): Usage | null {
  const details = fieldsOf(parseJson(value));
  if (details.input === undefined && details.output === undefined) {
    return responseUsage({
      prompt_tokens: details.promptTokens,
      completion_tokens: details.completionTokens,
      ...details,
    });
  }
  const sum = (names: RegExp): number =>
    Object.entries(details).reduce((total, [name, count]) => total + (names.test(name) ? (tokens(count) ?? 0) : 0), 0);
  const [input, output] = [sum(/input|^cache/), sum(/^output|^reasoning/)];
  // Older integrations did not subtract the details, which their total shows.
  const overlapping = tokens(details.total) === sum(/^(input|output)$/);
  const cacheOutside = sum(/^cache_(read|creation)_input_tokens$/);
  return normaliseUsage({
    input: overlapping ? sum(/^input$/) + cacheOutside : input,
    output: overlapping ? details.output : output,
    cacheRead: sum(/cached|cache_read/),
    cacheWrite: sum(/cache_(creation|write)/),
    reasoning: sum(/reasoning/),
  });
}

function costOf(value: unknown): Cost | null {
  const details = fieldsOf(parseJson(value));
  const parts = Object.values(details).filter((amount) => typeof amount === 'number');
  return reportedCost(
    details.total ?? details.totalCost ?? (parts.length > 0 ? parts.reduce((a, b) => a + b) : undefined),
  );
}

function readModel(a: Attributes, embedding: boolean): ModelReading {
  const standard = genAiModel(a, embedding);
  const model = label(a['langfuse.observation.model.name']) ?? standard.model;
  return {
    ...standard,
    model,
    requestModel: standard.requestModel ?? model,
    responseId: standard.responseId ?? (embedding ? null : responseFacts(parseJson(a[OUTPUT])).responseId),
    usage: usageOf(a['langfuse.observation.usage_details']) ?? standard.usage,
    cost: costOf(a['langfuse.observation.cost_details']) ?? standard.cost,
  };
}

/** Langfuse has no field for a verdict. The guardrail's output says it, or else its status message does. */
function readGuardrail({ attributes: a, name }: Span): Reading {
  const result = guardrailResult(a[OUTPUT]) ?? guardrailResult(a[STATUS]);
  if (!result) return { role: 'unknown' };
  return { role: 'verdict', outcome: result.outcome, rule: name, reason: result.reason ?? label(a[STATUS]) };
}

/** The observations of Langfuse's SDKs, from Python 3 and JavaScript 4. */
export const langfuse: Dialect = {
  read(span) {
    const a = span.attributes;
    const type = a['langfuse.observation.type'];
    if (type === undefined) return null;
    switch (type) {
      case 'generation':
      case 'embedding':
        return readModel(a, type === 'embedding');
      case 'tool':
        return { role: 'tool', name: span.name, arguments: toolInput(a[INPUT]), ...toolOutput(a[OUTPUT]) };
      case 'guardrail':
        return readGuardrail(span);
      case 'agent': {
        const isNode = a['langfuse.observation.metadata.langgraph_node'] !== undefined;
        return isNode ? { role: 'wrapper', name: null } : { role: 'agent', name: span.name };
      }
      default:
        // Its LangChain handler once reported tools as plain spans, which their output gives away.
        if (type === 'span' && toolOutput(a[OUTPUT]).callId !== null) {
          return { role: 'tool', name: span.name, arguments: toolInput(a[INPUT]), ...toolOutput(a[OUTPUT]) };
        }
        return { role: 'wrapper', name: null, visible: !isLangChainPlumbing(span.name) };
    }
  },
  input: ({ attributes: a }) => readMessages(a[INPUT] ?? a['langfuse.trace.input'], 'user'),
  output: ({ attributes: a }) => readMessages(a[OUTPUT] ?? a['langfuse.trace.output'], 'assistant'),
  error: ({ attributes: a }) => (a[LEVEL] === 'ERROR' ? (label(a[STATUS]) ?? 'error') : null),
  identity: { session: ['langfuse.session.id', 'langfuse.observation.metadata.thread_id'], user: ['langfuse.user.id'] },
};
