import { type ProviderStop, providerStop } from '../../dialects/guardrails/provider-stop.ts';
import { answerText } from '../../dialects/messages/chat-message.ts';
import type { ModelNode } from '../counting/count-once.ts';
import { SpanNode } from '../nodes/span-node.ts';
import { settleLiteLlm } from './settle-litellm.ts';

/** The verdict of a provider's own filter on one model call. It stands beside the call. */
export class ProviderStopNode extends SpanNode {
  /** The call whose output is not an answer. Null when that output is the provider's message to the user. */
  readonly silenced: SpanNode | null;

  constructor(call: SpanNode, { reading, replaced }: ProviderStop) {
    // A call that failed was refused at the door.
    const startMs = call.error === null ? call.endMs : call.startMs;
    super(`${call.id}-stop`, call.span, call.dialect, reading, { startMs, durationMs: 0, wrongClock: false });
    const { parent, owner, agent, aside, depth } = call;
    Object.assign(this, { parent, owner, agent, aside, depth });
    this.silenced = replaced ? null : call;
  }
}

/** JavaScript starts spans on whole milliseconds, so a check of the input may seem to follow the call that it cleared. */
function putChecksFirst(nodes: readonly SpanNode[], models: readonly ModelNode[]): void {
  let starts: Set<number> | undefined;
  for (const node of nodes) {
    if (node.durationMs > 0 || node.reading.role !== 'verdict' || node.reading.stage !== 'input') continue;
    starts ??= new Set(models.map(({ startMs }) => startMs));
    if (starts.has(Math.floor(node.startMs))) node.startMs = Math.floor(node.startMs);
  }
}

function stopOf(call: ModelNode): ProviderStopNode | null {
  for (let report: SpanNode | null = call; report; report = report.twin) {
    const stop = providerStop(report.span.attributes, report.error, call.reading);
    if (stop) return new ProviderStopNode(call, stop);
  }
  return null;
}

/** The rules that spans say denied something, and the spans on which or inside which they did. */
function statedDenials(nodes: readonly SpanNode[]): Set<unknown> {
  const stated = new Set<unknown>();
  for (const { reading, span, owner } of nodes) {
    if (reading.role !== 'verdict' || reading.outcome !== 'deny' || reading.enforced === false || reading.tool)
      continue;
    stated.add(reading.rule).add(span).add(owner?.span);
    if (owner?.dropped) stated.add(owner.owner?.span);
  }
  return stated;
}

/** A recorder takes the model's last text for the answer, without knowing that the provider had stopped it. */
function dropSilencedAnswers(nodes: readonly SpanNode[], stops: readonly ProviderStopNode[]): void {
  const drafts = new Set(stops.flatMap(({ silenced }) => (silenced && answerText(silenced.output)) ?? []));
  for (const node of nodes) {
    if (node.reading.role === 'answer' && drafts.has(answerText(node.output) ?? '')) node.dropped = true;
  }
}

/**
 * Leaves one verdict for each decision of a guardrail. A provider's is read from the calls that remain after counting,
 * so that it is not repeated by each span or trace that reports the call.
 */
export function settleGuardrails(nodes: SpanNode[], models: readonly ModelNode[]): void {
  settleLiteLlm(nodes);
  putChecksFirst(nodes, models);
  const stops = models.flatMap((call) => stopOf(call) ?? []);
  if (stops.length === 0) return;
  dropSilencedAnswers(nodes, stops);
  const stated = statedDenials(nodes);
  for (const stop of stops) {
    stop.dropped = stated.has(stop.span) || (stop.reading.role === 'verdict' && stated.has(stop.reading.rule));
    nodes.push(stop);
  }
}
