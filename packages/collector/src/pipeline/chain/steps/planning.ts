import { answerText, dataText } from '../../dialects/messages/chat-message.ts';
import type { SpanNode } from '../nodes/span-node.ts';

/** GenAI's `plan` span marks the time in which an agent planned, and lists no steps. */
export const isPlanning = ({ reading }: SpanNode): boolean =>
  reading.role === 'plan' && reading.items.length === 0 && reading.summary === null;

const wordsOf = ({ output }: SpanNode): string | null => answerText(output) ?? dataText(output);

/** Its summary is its own output, or else the last thing that a model said within it. `ordered` is in time order. */
export function summarisePlanning(ordered: readonly SpanNode[]): void {
  for (const node of ordered) {
    const planning = node.step?.kind === 'model' ? node.parent : node;
    if (planning?.step?.kind !== 'plan' || !isPlanning(planning)) continue;
    planning.step.summary = wordsOf(planning) ?? wordsOf(node) ?? planning.step.summary;
  }
}
