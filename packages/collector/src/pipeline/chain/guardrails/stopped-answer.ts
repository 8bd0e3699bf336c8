import { answerText, dataText, userText } from '../../dialects/messages/chat-message.ts';
import type { SpanNode } from '../nodes/span-node.ts';
import { ProviderStopNode } from './settle-guardrails.ts';

/** OpenTelemetry for JavaScript starts spans on whole milliseconds. */
const CLOCK_STEP_MS = 1;

function stopsText({ step, aside }: SpanNode): boolean {
  return step?.kind === 'verdict' && step.enforced && step.outcome !== 'allow' && step.tool === null && !aside;
}

/** The escalation that a person has answered without refusing it. The run went on from there. */
const releasedBy = ({ step }: SpanNode): (string | null)[] =>
  step?.kind === 'approval' && (step.outcome === 'approved' || step.outcome === 'unknown') ? [step.verdictStepId] : [];

/** A check that runs beside the call stops its reply as surely as one that follows it. */
function lastStop(ordered: readonly SpanNode[], call: SpanNode | undefined): SpanNode | undefined {
  const at = call ? ordered.lastIndexOf(call) : -1;
  let released: Set<string | null> | undefined;
  return ordered.findLast((node, index) => {
    if (!stopsText(node)) return false;
    released ??= new Set(ordered.flatMap(releasedBy));
    if (node.step && released.has(node.step.id)) return false;
    if (node instanceof ProviderStopNode) return node.silenced === call;
    return !call || index > at || node.endMs > call.startMs + CLOCK_STEP_MS;
  });
}

function ancestorsOf(node: SpanNode): Set<SpanNode> {
  const ancestors = new Set<SpanNode>();
  for (let above = node.parent; above; above = above.parent) ancestors.add(above);
  return ancestors;
}

export interface Stop {
  /** Whether a span's output is the stopped text. Any other is the message that the user got in its place. */
  heldBack(node: SpanNode): boolean;
}

/** The guardrail that stopped the reply of the turn's last model call, or a reply that no call shows. */
export function stopOfAnswer(ordered: readonly SpanNode[], call: SpanNode | undefined): Stop | null {
  const stop = lastStop(ordered, call);
  if (!stop) return null;
  const judged = stop.reading.role === 'verdict' && stop.span !== stop.parent?.span && stop.span !== call?.span;
  const drafts = [call && answerText(call.output), judged && (answerText(stop.input) ?? userText(stop.input))]
    .filter((text) => typeof text === 'string')
    .map((text) => text.trim());
  const around = ancestorsOf(stop);
  return {
    heldBack(node) {
      // What had ended before the guardrail did cannot hold a replacement.
      if (!around.has(node) && node.endMs <= stop.endMs) return true;
      const text = answerText(node.output)?.trim();
      const data = text === undefined ? dataText(node.output) : null;
      return drafts.some((draft) => draft === text || draft === data || data?.includes(JSON.stringify(draft)));
    },
  };
}
