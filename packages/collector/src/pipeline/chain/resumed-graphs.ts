import { GRAPH_INPUT_KEYS, repliesIn } from '../dialects/control-flow/interrupts.ts';
import { graphNodeOf, graphStepOf, STATE_KEY, stateMark } from '../dialects/control-flow/lang-graph.ts';
import type { ApprovalReading } from '../dialects/dialect.ts';
import { isContainer } from './build-tree.ts';
import { decisionNode, keysOf, taskOf } from './implied-decision.ts';
import type { SpanNode } from './span-node.ts';

/** Far more than a person gives at once. Each is tied to every task that was resumed. */
const MAX_ANSWERS = 200;
const TRACES_GRAPHS = /lang(?:chain|graph|fuse|smith)|mlflow/;

type Children = ReadonlyMap<SpanNode | null, SpanNode[]>;

export const isGraph = ({ reading, span }: SpanNode): boolean =>
  isContainer(reading) && TRACES_GRAPHS.test(span.origin.scopeName) && graphStepOf(span.attributes) === null;

export function graphAround(node: SpanNode): SpanNode | null {
  let graph = node.parent;
  while (graph && !isGraph(graph)) graph = graph.parent;
  return graph;
}

export const graphInput = ({ span: { attributes } }: SpanNode): unknown =>
  attributes[GRAPH_INPUT_KEYS.find((key) => key in attributes) ?? ''];

/** A resumed graph begins with the tasks that were interrupted. One tracer puts them beside it, with no step. */
function firstTasks(graph: SpanNode, children: Children): SpanNode[] {
  const inside = children.get(graph);
  if (inside) {
    const byStep = Map.groupBy(inside, ({ span }) => Number(graphStepOf(span.attributes) ?? Number.POSITIVE_INFINITY));
    return [...byStep].sort(([a], [b]) => a - b)[0]?.[1] ?? [];
  }
  const beside = (children.get(graph.parent) ?? []).filter(
    (node) => node !== graph && isGraph(node) && node.startMs >= graph.startMs,
  );
  const firstEnd = beside.reduce((least, { endMs }) => Math.min(least, endMs), Number.POSITIVE_INFINITY);
  return beside.filter(({ startMs }) => startMs <= firstEnd);
}

/** The tool that asked, when a graph resumes with nothing else. It is entered again to be given the answer. */
function askingTool([task, other]: readonly SpanNode[], children: Children): SpanNode | undefined {
  if (!task || other) return undefined;
  const mark = stateMark(task.span.attributes[STATE_KEY]);
  const [tool, second] = (children.get(mark?.tool && !children.has(task) ? task.parent : task) ?? []).filter(
    ({ reading }) =>
      reading.role === 'tool' &&
      (mark?.tool ? reading.callId === mark.id : graphNodeOf(task.span.attributes) === 'tools'),
  );
  return second ? undefined : tool;
}

/** An approval for each answer with which a graph was resumed. */
export function resumedAnswers(graphs: readonly SpanNode[], nodes: readonly SpanNode[]): SpanNode[] {
  let children: Children | undefined;
  let room = MAX_ANSWERS;
  return graphs.flatMap((graph) => {
    const replies = repliesIn(graphInput(graph)).slice(0, room);
    if (replies.length === 0) return [];
    room -= replies.length;
    children ??= Map.groupBy(nodes, ({ parent }) => parent);
    const tasks = firstTasks(graph, children);
    const taskIds = [...new Set(tasks.map(taskOf))];
    const tool = replies.length === 1 ? askingTool(tasks, children) : undefined;
    const call = tool?.reading.role === 'tool' ? { tool: tool.reading.name, callId: tool.reading.callId } : null;
    return replies.map(({ interruptId, index, approved, comment }, place) => {
      const outcome = approved === undefined ? 'unknown' : approved ? 'approved' : 'rejected';
      // A tool that is told no only ends its pause. It has not done what it was called for.
      if (tool && approved === false) tool.signal ??= { kind: 'refusal', callId: null, comment };
      const reading: ApprovalReading = { role: 'approval', outcome, comment, ...call };
      const id = `${graph.id}-answer-${String(place).padStart(3, '0')}`;
      return decisionNode(graph, id, graph.startMs, reading, keysOf(interruptId ? [interruptId] : taskIds, index));
    });
  });
}
