// A gateway's turn as the requests that it relayed, each with what was decided about it.
import type { ModelNode } from '../counting/same-call.ts';
import type { SpanNode } from '../nodes/span-node.ts';

export const isModel = (node: SpanNode): node is ModelNode => node.reading.role === 'model';

export interface RelayedRequest {
  startMs: number;
  /** Null when it was refused before it reached the model. */
  call: ModelNode | null;
  /** Its verdicts and approvals, and the tools that the provider ran. */
  decisions: SpanNode[];
  /** The agent's span that sent it. Only a turn's first request shows this. */
  sender: SpanNode | null;
  /** The agent's own report of it. */
  report?: ModelNode | undefined;
}

export interface RelayedTurn {
  root: SpanNode;
  input?: SpanNode | undefined;
  answer?: SpanNode | undefined;
  /** The calls that the gateway knows of only by their results. */
  tools: SpanNode[];
  requests: RelayedRequest[];
}

export const byStart = (a: SpanNode, b: SpanNode): number => a.startMs - b.startMs || (a.id < b.id ? -1 : 1);

function turnOf(root: SpanNode, steps: SpanNode[]): RelayedTurn {
  const turn: RelayedTurn = { root, tools: [], requests: [] };
  for (const node of steps.sort(byStart)) {
    const { reading, startMs } = node;
    if (reading.role === 'input' || reading.role === 'answer') turn[reading.role] = node;
    else if (reading.role === 'tool' && node.isInferred) turn.tools.push(node);
    else {
      let request = turn.requests.at(-1);
      const opens = isModel(node) || (reading.role === 'verdict' && reading.stage === 'input');
      if (!request || (opens && request.call)) {
        request = { startMs, call: null, decisions: [], sender: request ? null : root.parent };
        turn.requests.push(request);
      }
      if (isModel(node)) request.call = node;
      else request.decisions.push(node);
    }
  }
  return turn;
}

/** In time order. A step whose root has not come, and that nothing stands in for, is in none of them. */
export function relayedTurns(nodes: readonly SpanNode[]): RelayedTurn[] {
  const steps = Map.groupBy(
    nodes.filter(({ reading }) => reading.role !== 'agent'),
    ({ parent }) => parent,
  );
  const roots = nodes.filter(({ reading }) => reading.role === 'agent').sort(byStart);
  return roots.map((root) => turnOf(root, steps.get(root) ?? []));
}
