import { DECISION } from '@navlog/sdk/conventions';
import type { LogRecord, Span, TraceRecord } from '../../../model/records.ts';
import { assembleRun } from '../../dialects/coding/assemble-run.ts';
import { genAi } from '../../dialects/conventions/gen-ai.ts';
import { inferenceSpans } from '../../dialects/conventions/gen-ai-inference.ts';
import type { VerdictReading } from '../../dialects/dialect.ts';
import { DIALECTS } from '../../dialects/dialects.ts';
import { flag } from '../../dialects/values.ts';
import { isContainer } from './build-tree.ts';
import { isPlausible, timingOf, toMs } from './clock.ts';
import { mendSpans } from './mend-spans.ts';
import { SpanNode } from './span-node.ts';

const ATTACHING = DIALECTS.filter((dialect) => dialect.attachedVerdicts);

export function readNode(span: Span): SpanNode {
  const running = flag(span.attributes[DECISION.inProgress]) === true;
  const timing = timingOf(span, running);
  let node: SpanNode | undefined;
  for (const dialect of DIALECTS) {
    const reading = dialect.read(span);
    if (!reading) continue;
    node = new SpanNode(span.spanId, span, dialect, reading, timing);
    break;
  }
  node ??= new SpanNode(span.spanId, span, genAi, { role: 'unknown' }, timing);
  node.running = running;
  return node;
}

const keyOf = ({ outcome, rule }: VerdictReading): string => `${outcome}:${rule}`;

/** `stated` holds the keys of the verdicts so far. */
function addAttachedVerdicts(host: SpanNode, nodes: SpanNode[], stated: () => Set<string>): void {
  let count = 0;
  for (const dialect of ATTACHING) {
    for (const { timeNs, reading, echo } of dialect.attachedVerdicts?.(host.span) ?? []) {
      if (echo && stated().has(keyOf(reading))) continue;
      if (echo) stated().add(keyOf(reading));
      const atMs = toMs(timeNs);
      const timing = { startMs: isPlausible(atMs) ? atMs : host.startMs, durationMs: 0, wrongClock: false };
      const node = new SpanNode(`${host.id}-verdict-${++count}`, host.span, dialect, reading, timing);
      // A verdict on a call stands beside the call, since it is not something that the call did.
      node.parent = isContainer(host.reading) ? host : host.parent;
      nodes.push(node);
    }
  }
}

/** An `input` span is sent when its run begins, and the run's own span only when it ends. This stands in until then. */
function runningAgent(input: SpanNode, spanId: string): SpanNode {
  const span = { ...input.span, spanId, parentSpanId: null };
  const reading = genAi.read({ ...span, attributes: { ...span.attributes, 'gen_ai.operation.name': 'invoke_agent' } });
  const node = new SpanNode(spanId, span, genAi, reading ?? { role: 'agent', name: null }, input);
  node.running = true;
  node.orphan = true;
  return node;
}

/** One node for each span that counts, each pointing at its parent, and one for each verdict that rides on a span. */
export function readNodes({ spans, logs }: TraceRecord): SpanNode[] {
  const nodes = mendSpans(assembleRun(spans.filter(({ disputed }) => !disputed))).map(readNode);
  // Beside any model span, an event may be that span's own, filed under another.
  if (logs.length > 0 && !nodes.some(({ reading }) => reading.role === 'model' && !reading.embedding)) {
    for (const span of inferenceSpans(logs)) nodes.push(readNode(span));
  }
  const byId = new Map<string, SpanNode>();
  for (const node of nodes) byId.set(node.id, node);

  const standIns: SpanNode[] = [];
  for (const node of nodes) {
    const parentId = node.span.parentSpanId;
    if (node.reading.role !== 'input' || parentId === null || byId.has(parentId)) continue;
    const agent = runningAgent(node, parentId);
    byId.set(parentId, agent);
    standIns.push(agent);
  }

  const attached: SpanNode[] = [];
  let keys: Set<string> | undefined;
  const stated = (): Set<string> => {
    keys ??= new Set(nodes.flatMap(({ reading }) => (reading.role === 'verdict' ? keyOf(reading) : [])));
    return keys;
  };
  for (const node of nodes) {
    const parentId = node.span.parentSpanId;
    node.parent = (parentId !== null && byId.get(parentId)) || null;
    node.orphan = parentId !== null && node.parent === null;
    addAttachedVerdicts(node, attached, stated);
  }

  if (logs.length > 0) {
    for (const [spanId, own] of Map.groupBy(logs, (log: LogRecord) => log.spanId)) {
      const node = spanId === null ? undefined : byId.get(spanId);
      if (node) node.logs = own;
    }
  }
  return standIns.length + attached.length === 0 ? nodes : standIns.concat(nodes, attached);
}
