import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import { genAi } from '../../dialects/conventions/gen-ai.ts';
import type { ToolReading } from '../../dialects/dialect.ts';
import { jsonText } from '../../dialects/json.ts';
import { withOnlyAttributes } from '../../dialects/mending.ts';
import type { ProviderToolPart } from '../../dialects/messages/chat-message.ts';
import { blockText } from '../../dialects/messages/read-part.ts';
import { SpanNode } from '../nodes/span-node.ts';

interface Run {
  host: SpanNode;
  reading: ToolReading;
}

const ATTRIBUTES = { [GEN_AI.toolType]: 'extension', [DECISION.inferred]: true };

/** An agent that is run elsewhere has no model span to hold its output. */
const isHost = ({ reading, dropped, work }: SpanNode, hasModels: boolean): boolean =>
  reading.role === 'model' ? !dropped && !reading.embedding : reading.role === 'agent' && work === 0 && !hasModels;

function partsOf(host: SpanNode): ProviderToolPart[] {
  return host.output.flatMap(({ parts }) => parts.filter((part) => part.type === 'provider_tool'));
}

/** An outcome belongs to the call with its id, which an earlier model call may have made, or else to the last call. */
function findRuns(hosts: readonly SpanNode[]): Run[] {
  const runs: Run[] = [];
  const byId = new Map<string | null, ToolReading>();
  for (const host of hosts.toSorted((a, b) => a.startMs - b.startMs)) {
    let last: ToolReading | undefined;
    for (const { callId, call, outcome } of partsOf(host)) {
      if (call && !byId.has(callId)) {
        last = { role: 'tool', name: call.name, callId, arguments: jsonText(call.arguments), result: null };
        runs.push({ host, reading: last });
        if (callId !== null) byId.set(callId, last);
      }
      const reading = callId === null ? last : byId.get(callId);
      if (!outcome || !reading) continue;
      const text = jsonText(blockText(outcome.result)) || null;
      if (outcome.failed) reading.error = text ?? 'error';
      else reading.result = text;
    }
  }
  return runs;
}

function toNode({ host, reading }: Run, index: number): SpanNode {
  const span = withOnlyAttributes(host.span, ATTRIBUTES);
  // Just inside the call's end, since the next span's start may have been rounded down.
  const timing = { startMs: Math.max(host.startMs, Math.floor(host.endMs) - 1), durationMs: 0, wrongClock: false };
  const node = new SpanNode(`${host.id}-run-${String(index).padStart(4, '0')}`, span, genAi, reading, timing);
  return Object.assign(node, {
    parent: host,
    owner: host,
    agent: host.agent,
    aside: host.aside,
    depth: host.depth + 1,
  });
}

/** Adds a node for each tool that a provider ran, unless a span of its own reports it. */
export function addProviderTools(nodes: SpanNode[], hasModels: boolean): void {
  const hosts = nodes.filter((node) => isHost(node, hasModels) && partsOf(node).length > 0);
  if (hosts.length === 0) return;
  const reported = new Set<string | null>();
  for (const { reading, attributes } of nodes) {
    if (reading.role !== 'tool') continue;
    if (reading.callId !== null) reported.add(reading.callId);
    if (attributes[GEN_AI.toolType] === 'extension') reported.add(reading.name);
  }
  findRuns(hosts).forEach((run, index) => {
    if (!reported.has(run.reading.callId ?? run.reading.name)) nodes.push(toNode(run, index));
  });
}
