// Guardrails of agent frameworks that have no span of their own kind, and show only in how an ordinary span ended.

import { type Span, STATUS_ERROR } from '../../../model/records.ts';
import { GRAPH_OUTPUT_KEYS } from '../control-flow/lang-graph.ts';
import type { Dialect, VerdictReading } from '../dialect.ts';
import { toolInput } from '../tool-payload.ts';
import { firstLabel, label } from '../values.ts';

/** The error of the tool's own span, in JavaScript and in Python. The spans above it quote it after other words. */
export const TOOL_TRIPWIRE =
  /['"]error['"]: ?['"](?:\w+: )?Tool (input|output) guardrail (?:triggered: ([^"]{1,100})|\w{1,100} triggered tripwire)/;

function toolTripwire({ statusCode, statusMessage, attributes: a }: Span): VerdictReading | null {
  const tool = statusCode === STATUS_ERROR ? label(a['tool.name']) : null;
  const [, side, rule = null] = (tool && TOOL_TRIPWIRE.exec(statusMessage)) || [];
  if (!side) return null;
  const verdict = { role: 'verdict', outcome: 'deny', rule, tool } as const;
  return side === 'output' ? { ...verdict, stage: 'output' } : { ...verdict, arguments: toolInput(a['input.value']) };
}

/** The tool guardrails of OpenAI's Agents SDK. One on the input leaves a failed span for a tool that never ran. */
export const agentsToolGuardrails: Dialect = {
  read(span) {
    const reading = toolTripwire(span);
    return reading?.stage === 'output' ? null : reading;
  },
  attachedVerdicts(span) {
    const reading = toolTripwire(span);
    return reading?.stage === 'output' ? [{ timeNs: span.endNs, reading }] : null;
  },
};

/** Where each tracer puts what a node of a graph returned. */
export const NODE_OUTPUT_KEYS = [...GRAPH_OUTPUT_KEYS, 'mlflow.spanOutputs', 'gen_ai.completion'];

export const errorOf = ({ statusMessage, attributes }: Span): string =>
  statusMessage || (label(attributes['langfuse.observation.status_message']) ?? '');

const MIDDLEWARE = /^(PIIMiddleware\[.{1,100}\]|OpenAIModerationMiddleware)\.(before|after)_model/;
export const MIDDLEWARE_ERROR =
  /PIIDetectionError|^PII detected|^Detected \d+ instance\(s\) of|OpenAIModerationError|It was flagged for/;
export const JUMPS_TO_END = /"jump_?[tT]o": ?"end"/;

/** LangChain's PII and moderation middleware. A node runs even on a side that it does not check, so a pass is no verdict. */
export const langChainGuardrails: Dialect = {
  read(span) {
    const [, rule, side] = MIDDLEWARE.exec(span.name) ?? [];
    if (!rule) return null;
    const error = errorOf(span);
    const raised = MIDDLEWARE_ERROR.test(error);
    if (!raised && !JUMPS_TO_END.test(firstLabel(span.attributes, NODE_OUTPUT_KEYS) ?? '')) return null;
    const reason = raised ? (error.split('\n', 1)[0] ?? null) : null;
    return { role: 'verdict', outcome: 'deny', rule, reason, stage: side === 'before' ? 'input' : 'output' };
  },
};
