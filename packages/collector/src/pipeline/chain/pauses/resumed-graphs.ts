import { GRAPH_INPUT_KEYS, repliesIn } from '../../dialects/control-flow/interrupts.ts';
import { graphNodeOf, graphStepOf, STATE_KEY, stateMark } from '../../dialects/control-flow/lang-graph.ts';
import type { ApprovalReading } from '../../dialects/dialect.ts';
import { isContainer } from '../nodes/build-tree.ts';
import type { SpanNode } from '../nodes/span-node.ts';
import { decisionNode, keysOf, taskOf } from './implied-decision.ts';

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

/** The tool that asked, when its task holds nothing else. It is entered again to be given the answer. */
function askingTool(task: SpanNode, children: Children): SpanNode | undefined {
  const mark = stateMark(task.span.attributes[STATE_KEY]);
  const isToolNode = graphNodeOf(task.span.attributes) === 'tools';
  const near = children.get(mark?.tool && !children.has(task) ? task.parent : task) ?? [];
  const [tool, second] = near.filter(
    ({ reading }) => reading.role === 'tool' && (mark?.tool ? reading.callId === mark.id : isToolNode),
  );
  if (!tool || second || tool.paused) return undefined;
  // A tool that runs an agent only passes on that agent's question.
  const isWithin = ({ reading, startMs }: SpanNode): boolean =>
    reading.role === 'model' && startMs >= tool.startMs && startMs < tool.endMs - 1;
  return children.get(tool)?.some(({ reading }) => isContainer(reading)) || near.some(isWithin) ? undefined : tool;
}

/** An approval for each answer with which a graph was resumed. */
export function resumedAnswers(graphs: readonly SpanNode[], nodes: readonly SpanNode[]): SpanNode[] {
  let tree: Children | undefined;
  let room = MAX_ANSWERS;
  return graphs.flatMap((graph) => {
    const replies = repliesIn(graphInput(graph)).slice(0, room);
    if (replies.length === 0) return [];
    room -= replies.length;
    tree ??= Map.groupBy(nodes, ({ parent }) => parent);
    const children = tree;
    const tasks = firstTasks(graph, children);
    const taskIds = [...new Set(tasks.map(taskOf))];
    const tools = tasks.length === replies.length ? tasks.map((task) => askingTool(task, children)) : [];
    // A tool that is told no only ends its pause. Of mixed answers, nothing shows which is whose.
    if (replies.every(({ approved }) => approved === false))
      for (const tool of tools) if (tool) tool.signal ??= { kind: 'refusal', callId: null, comment: null };
    const only = tools.length === 1 ? tools[0]?.reading : undefined;
    const call = only?.role === 'tool' ? { tool: only.name, callId: only.callId } : null;
    return replies.map(({ interruptId, index, approved, comment }, place) => {
      const outcome = approved === undefined ? 'unknown' : approved ? 'approved' : 'rejected';
      const reading: ApprovalReading = { role: 'approval', outcome, comment, ...call };
      const id = `${graph.id}-answer-${String(place).padStart(3, '0')}`;
      return decisionNode(graph, id, graph.startMs, reading, keysOf(interruptId ? [interruptId] : taskIds, index));
    });
  });
}
