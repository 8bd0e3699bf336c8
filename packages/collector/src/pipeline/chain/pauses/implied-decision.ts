import { DECISION } from '@navlog/sdk/conventions';
import { graphTaskOf, STATE_KEY, stateMark } from '../../dialects/control-flow/lang-graph.ts';
import { genAi } from '../../dialects/conventions/gen-ai.ts';
import type { Reading } from '../../dialects/dialect.ts';
import { withOnlyAttributes } from '../../dialects/mending.ts';
import { isContainer } from '../nodes/build-tree.ts';
import { SpanNode } from '../nodes/span-node.ts';

/** A decision that has no span, known by `waitKeys` both where it is asked for and where it is given. */
export function decisionNode(host: SpanNode, id: string, atMs: number, reading: Reading, waitKeys: string[]): SpanNode {
  const span = withOnlyAttributes(host.span, { [DECISION.inferred]: true });
  const node = new SpanNode(id, span, genAi, reading, { startMs: atMs, durationMs: 0, wrongClock: host.wrongClock });
  return Object.assign(node, { parent: isContainer(host.reading) ? host : host.parent, waitKeys });
}

export const keysOf = (ids: (string | null)[], index: number): string[] =>
  ids.flatMap((id) => (id === null ? [] : `interrupt ${id} ${index}`));

/** What a graph's task is known by, both when it is interrupted and when it is resumed. */
export const taskOf = ({ span: { attributes } }: SpanNode): string | null =>
  graphTaskOf(attributes) ?? stateMark(attributes[STATE_KEY])?.id ?? null;
