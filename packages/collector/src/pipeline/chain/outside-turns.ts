// What makes a trace a turn, and what one that is none has used.
import type { TraceRecord } from '../../model/records.ts';
import { isSide } from '../dialects/coding/piece.ts';
import { genAi } from '../dialects/conventions/gen-ai.ts';
import { countOnce } from './counting/count-once.ts';
import { foldEmbeddings } from './counting/fold-retrievals.ts';
import { buildTree } from './nodes/build-tree.ts';
import { readNodes } from './nodes/read-nodes.ts';
import type { SpanNode } from './nodes/span-node.ts';
import { totalsOf } from './steps/read-root.ts';
import { type StepOptions, toStep } from './steps/to-step.ts';

/** A memory store's client reports its calls whether or not an agent made them. */
export const isBeyondModels = ({ reading: { role }, dialect }: SpanNode): boolean =>
  role === 'memory'
    ? dialect !== genAi
    : role !== 'model' && role !== 'retrieval' && role !== 'wrapper' && role !== 'unknown';

/** An embedding, or a call that a coding agent makes for itself, such as to sum up an earlier session. */
export const makesNoTurn = ({ reading, span }: SpanNode): boolean =>
  reading.role === 'model' && (reading.embedding === true || isSide(span));

/** What the model calls of a trace that makes no turn have used, such as the embeddings of an indexing job. */
export function spendOutsideTurns(record: TraceRecord, options: StepOptions): ReturnType<typeof totalsOf> {
  const { nodes } = buildTree(readNodes(record));
  foldEmbeddings(nodes);
  return totalsOf(countOnce(nodes).flatMap((node) => toStep(node, options) ?? []));
}
