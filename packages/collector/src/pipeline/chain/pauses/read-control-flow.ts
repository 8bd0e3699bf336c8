import { graphStepOf } from '../../dialects/control-flow/lang-graph.ts';
import { isOpenAiAgents } from '../../dialects/control-flow/left-open.ts';
import { isHeldResult, type Signal, signalOf } from '../../dialects/control-flow/signal.ts';
import type { ApprovalReading, ToolReading } from '../../dialects/dialect.ts';
import { flaggedError, isRefusalText } from '../../dialects/tool-payload.ts';
import { isContainer } from '../nodes/build-tree.ts';
import type { SpanNode } from '../nodes/span-node.ts';
import { escalations } from './escalations.ts';
import { nameResumedCalls } from './resumed-calls.ts';
import { isGraph, resumedAnswers } from './resumed-graphs.ts';
import { tieApprovals } from './tie-approvals.ts';

const refusal = ({ name, callId }: ToolReading, comment: string | null): ApprovalReading => ({
  role: 'approval',
  outcome: 'rejected',
  tool: name,
  callId,
  comment,
});

function readSignal(node: SpanNode): void {
  const { reading } = node;
  if (reading.role !== 'tool' && reading.role !== 'unknown' && !isContainer(reading)) return;
  const isHeld = reading.role === 'tool' && isHeldResult(reading.result);
  const signal: Signal | null = isHeld ? { kind: 'approval' } : signalOf(node.span);
  if (reading.role === 'tool') {
    const said = reading.error ?? reading.result;
    const error = flaggedError(reading.result);
    if (signal?.kind === 'refusal') node.reading = { ...refusal(reading, signal.comment), callId: signal.callId };
    else if (isRefusalText(said)) node.reading = refusal(reading, null);
    else if (error !== null) node.reading = { ...reading, result: null, error };
  }
  if (signal?.kind !== 'refusal') node.signal = signal;
}

/** A graph goes on after a jump, and stops at an interrupt. */
function withoutJumps(paused: SpanNode[], nodes: readonly SpanNode[]): SpanNode[] {
  const unsure = paused.filter(({ signal }) => signal?.kind === 'interrupt' && signal.mayBeJump);
  if (unsure.length === 0) return paused;
  const lastStartMs = nodes.reduce(
    (ms, { span, startMs }) => (graphStepOf(span.attributes) ? Math.max(ms, startMs) : ms),
    0,
  );
  for (const node of unsure)
    if (node.endMs <= lastStartMs && node.startMs < lastStartMs) node.signal = { kind: 'jump' };
  return paused.filter(({ signal }) => signal?.kind !== 'jump');
}

const isQuestion = ({ reading }: SpanNode): boolean =>
  reading.role === 'approval'
    ? reading.outcome === 'pending'
    : reading.role === 'verdict' && reading.outcome === 'escalate';

/**
 * Tells pauses, refusals and flagged results from what their spans seem to be, whichever dialect has read them, and adds
 * the questions and answers that they imply.
 */
export function readControlFlow(nodes: SpanNode[]): SpanNode[] {
  const paused: SpanNode[] = [];
  const graphs: SpanNode[] = [];
  for (const node of nodes) {
    readSignal(node);
    if (node.paused || node.signal?.kind === 'interrupt') paused.push(node);
    if (isGraph(node)) graphs.push(node);
  }
  if (nodes.some(({ reading, span }) => reading.role === 'tool' && isOpenAiAgents(span))) nameResumedCalls(nodes);
  tieApprovals(nodes);
  // A tracer that puts each span in a trace of its own leaves nothing to tie a question to its answer by.
  if (paused.length + graphs.length === 0 || nodes.length === 1) return nodes;

  const answers = resumedAnswers(graphs, nodes);
  const stated = answers.length > 0 ? nodes.filter(({ reading }) => reading.role === 'approval') : [];
  // The application's own record of the answer says more, such as who gave it.
  if (stated.length === answers.length)
    for (const [index, node] of stated.entries()) node.waitKeys = answers[index]?.waitKeys ?? null;
  return nodes.concat(
    stated.length > 0 ? [] : answers,
    paused.length > 0 ? escalations(withoutJumps(paused, nodes), nodes.filter(isQuestion)) : [],
  );
}
