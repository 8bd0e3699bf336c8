import { DECISION } from '@navlog/sdk/conventions';
import {
  GRAPH_INPUT_KEYS,
  graphStepOf,
  graphTaskOf,
  type Question,
  questionsIn,
  repliesIn,
} from '../dialects/control-flow/lang-graph.ts';
import { signalOf } from '../dialects/control-flow/signal.ts';
import type { ApprovalReading, Reading, ToolReading } from '../dialects/dialect.ts';
import { genAi } from '../dialects/gen-ai.ts';
import { flaggedError, isRefusalText } from '../dialects/tool-payload.ts';
import { isContainer } from './build-tree.ts';
import { SpanNode } from './span-node.ts';
import { tieApprovals } from './tie-approvals.ts';

const PLAIN_QUESTION: Question = {
  interruptId: null,
  index: 0,
  tool: null,
  callId: null,
  arguments: null,
  reason: null,
};
/** Far more than a person gives at once. Each is tied to every task that was resumed. */
const MAX_ANSWERS = 200;
const TRACES_GRAPHS = /lang(?:chain|graph|fuse|smith)|mlflow/;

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
  const signal = signalOf(node.span);
  if (reading.role === 'tool') {
    const said = reading.error ?? reading.result;
    const error = flaggedError(reading.result);
    if (signal?.kind === 'refusal') node.reading = { ...refusal(reading, signal.comment), callId: signal.callId };
    else if (isRefusalText(said)) node.reading = refusal(reading, null);
    else if (error !== null) node.reading = { ...reading, result: null, error };
  }
  if (signal?.kind !== 'refusal') node.signal = signal;
}

/** A decision that has no span, known by `waitKeys` both where it is asked for and where it is given. */
function decisionNode(host: SpanNode, id: string, atMs: number, reading: Reading, waitKeys: string[]): SpanNode {
  const span = {
    ...host.span,
    attributes: { [DECISION.inferred]: true },
    events: [],
    statusCode: 0,
    statusMessage: '',
  };
  const node = new SpanNode(id, span, genAi, reading, { startMs: atMs, durationMs: 0, wrongClock: host.wrongClock });
  return Object.assign(node, { parent: isContainer(host.reading) ? host : host.parent, waitKeys });
}

const keysOf = (ids: (string | null)[], index: number): string[] =>
  ids.flatMap((id) => (id === null ? [] : `interrupt ${id} ${index}`));

function questionsOf({ reading, signal }: SpanNode): Question[] {
  const questions = signal?.kind === 'interrupt' ? questionsIn(signal.message) : [PLAIN_QUESTION];
  const [only] = questions;
  // What a tool asks is about its own call, unless it names another, as a sub-agent's middleware does.
  if (reading.role !== 'tool' || !only || questions.some(({ tool }) => tool !== null && tool !== reading.name))
    return questions;
  return [{ ...only, tool: reading.name, callId: reading.callId, arguments: reading.arguments }];
}

/** An escalation for each question, unless the application or the SDK has recorded its own. */
function escalations(paused: readonly SpanNode[], stated: readonly SpanNode[]): SpanNode[] {
  const subjects = new Set(stated.map(({ reading }) => ('tool' in reading && reading.tool) || null));
  // An exception passes through every span around the one that raised it.
  const passedThrough = new Set(paused.map(({ parent }) => parent));
  const asked = new Set<string>();
  const toolsFirst = paused.toSorted((a, b) => Number(b.paused) - Number(a.paused) || a.endMs - b.endMs);
  return toolsFirst.flatMap((node) => {
    if (passedThrough.has(node) || node.signal?.kind === 'deferral') return [];
    const rule = node.signal?.kind === 'interrupt' ? 'interrupt' : 'tool-approval';
    return questionsOf(node).flatMap(({ interruptId, index, ...about }, place) => {
      const key = `${interruptId ?? `${node.id} ${place}`} ${index}`;
      const isStated = subjects.has(null) || (about.tool === null ? subjects.size > 0 : subjects.has(about.tool));
      if (isStated || asked.has(key)) return [];
      asked.add(key);
      const reading: Reading = { role: 'verdict', outcome: 'escalate', category: 'approval', rule, ...about };
      const keys = keysOf([graphTaskOf(node.span.attributes), interruptId], index);
      return decisionNode(node, `${node.id}-question-${place}`, node.endMs, reading, keys);
    });
  });
}

/** A resumed graph begins with the tasks that were interrupted. */
function firstTasks(children: readonly SpanNode[]): (string | null)[] {
  const byStep = Map.groupBy(children, ({ span }) => Number(graphStepOf(span.attributes) ?? Number.POSITIVE_INFINITY));
  const [, first = []] = [...byStep].sort(([a], [b]) => a - b)[0] ?? [];
  return first.map(({ span }) => graphTaskOf(span.attributes));
}

/** An approval for each answer with which a graph was resumed. */
function approvals(graphs: readonly SpanNode[], nodes: readonly SpanNode[]): SpanNode[] {
  let children: Map<SpanNode | null, SpanNode[]> | undefined;
  return graphs.flatMap((graph) => {
    const { attributes } = graph.span;
    const replies = repliesIn(attributes[GRAPH_INPUT_KEYS.find((key) => key in attributes) ?? '']);
    if (replies.length === 0) return [];
    children ??= Map.groupBy(nodes, ({ parent }) => parent);
    const tasks = firstTasks(children.get(graph) ?? []);
    return replies.slice(0, MAX_ANSWERS).map(({ interruptId, index, approved, comment }, place) => {
      const outcome = approved === undefined ? 'unknown' : approved ? 'approved' : 'rejected';
      const keys = keysOf(interruptId === null ? tasks : [interruptId], index);
      const id = `${graph.id}-answer-${String(place).padStart(3, '0')}`;
      return decisionNode(graph, id, graph.startMs, { role: 'approval', outcome, comment }, keys);
    });
  });
}

const isGraph = ({ reading, span }: SpanNode): boolean =>
  isContainer(reading) && TRACES_GRAPHS.test(span.origin.scopeName) && graphStepOf(span.attributes) === null;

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
  tieApprovals(nodes);
  // A tracer that puts each span in a trace of its own leaves nothing to tie a question to its answer by.
  if (paused.length + graphs.length === 0 || nodes.length === 1) return nodes;

  const answers = approvals(graphs, nodes);
  const stated = answers.length > 0 ? nodes.filter(({ reading }) => reading.role === 'approval') : [];
  // The application's own record of the answer says more, such as who gave it.
  if (stated.length === answers.length)
    for (const [index, node] of stated.entries()) node.waitKeys = answers[index]?.waitKeys ?? null;
  return nodes.concat(
    stated.length > 0 ? [] : answers,
    paused.length > 0 ? escalations(paused, nodes.filter(isQuestion)) : [],
  );
}
