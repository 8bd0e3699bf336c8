import { createPriceBook, type PriceBook } from '@navlog/sdk/pricing';
import type { Host } from '../../host/host.ts';
import { keyOf, MAX_NAME_CHARS, type Source, sourceOf } from '../../host/source-tally.ts';
import { previewOf } from '../../model/preview.ts';
import type { Origin, Span, TraceRecord } from '../../model/records.ts';
import type { Step } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import { buildTree } from '../../pipeline/chain/nodes/build-tree.ts';
import { readNodes } from '../../pipeline/chain/nodes/read-nodes.ts';
import type { SpanNode } from '../../pipeline/chain/nodes/span-node.ts';
import { makesNoTurn, spendOutsideTurns } from '../../pipeline/chain/outside-turns.ts';
import { beforeNextPrompt } from '../../pipeline/dialects/coding/timeline.ts';
import { isInboxRecord } from '../../pipeline/otlp/inbox-record.ts';
import { idsOf, readablePages } from '../../store/read-traces.ts';
import type { TraceEntry } from '../../store/trace-store.ts';
import type { GapKind } from './api.ts';

/** The outermost span, which tends to hold the session id and the text, is sent last. */
const IN_FLIGHT_MS = 60_000;

/** One source's share of one trace. */
export interface Observation extends Source {
  /** When the turn began. Null for a trace that is no turn. */
  turnAt: string | null;
  spans: number;
  logs: number;
  steps: number;
  unrecognised: number;
  /** Whether each thing is there. What is not this source's to supply is left out. */
  has: Partial<Record<GapKind, boolean>>;
  unpriced: string[];
  /** What its model calls used, in a trace that is no turn. */
  spent?: ReturnType<typeof spendOutsideTurns>;
}

type ShareOf = (origin: Origin) => Observation;

/** A stream that a guardrail cuts off never comes to its counts, whatever is set. */
function stoppedCalls({ steps, answer }: Turn): Set<Step> {
  const stopped = new Set<Step>();
  const last = steps.findLast(({ kind }) => kind === 'model');
  let call: Step | undefined;
  for (const step of steps) {
    if (step.kind === 'model') call = step;
    if (!call || step.kind !== 'verdict' || step.outcome !== 'deny' || !step.enforced) continue;
    // The part that got through may be the answer, and the run may try again.
    const isMidway = Date.parse(step.startedAt) < Date.parse(call.startedAt) + Math.floor(call.durationMs);
    if ((isMidway && step.tool === null) || (call === last && answer === null)) stopped.add(call);
  }
  return stopped;
}

/** A call that two sources report gives one step, with all that either knows, so the other is asked for nothing. */
function observeTurn(turn: Turn, nodes: SpanNode[], shareOf: ShareOf, keepsText: boolean): void {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const callers = new Set<Observation>();
  const givers = new Set<Span>();
  const stopped = stoppedCalls(turn);
  for (const step of turn.steps) {
    // A step that is worked out from a span has that span's id and a suffix.
    const node = byId.get(step.id) ?? byId.get(step.id.split('-')[0] ?? '');
    if (!node || (step.kind === 'other' && node.reading.role === 'unknown')) continue;
    const share = shareOf(node.span.origin);
    if (!givers.has(node.span)) share.steps++;
    givers.add(node.span);
    if (step.kind !== 'model' || step.error !== null || step.running) continue;
    const { has } = share;
    if (!step.embedding) {
      callers.add(share);
      if (!stopped.has(step) || step.usage) has.usage = (has.usage ?? true) && step.usage !== null;
    }
    if (step.usage === null) continue;
    has.prices = (has.prices ?? true) && step.cost !== null;
    if (step.cost === null && step.model) share.unpriced.push(previewOf(step.model, MAX_NAME_CHARS));
  }
  // A span that says nothing itself may carry a guard's verdict.
  for (const { reading, span } of nodes)
    if (reading.role === 'unknown' && givers.has(span)) shareOf(span.origin).unrecognised--;

  const isRecent = Date.now() - Date.parse(turn.startedAt) - turn.durationMs < IN_FLIGHT_MS;
  if (turn.status === 'running' || (isRecent && turn.warnings.includes('missing_spans'))) return;
  const outermost = nodes
    .filter(({ reading }) => reading.role !== 'unknown')
    .reduce<SpanNode | undefined>((found, node) => (found && found.depth <= node.depth ? found : node), undefined);
  if (!outermost) return;
  const owner = shareOf(outermost.span.origin);
  owner.has.session = turn.sessionId !== turn.traceId;
  if (callers.size === 0 && outermost.reading.role === 'agent' && turn.error === null) callers.add(owner);
  if (keepsText) for (const { has } of callers) has.text = turn.input !== null || turn.answer !== null;
}

function observe(record: TraceRecord, turn: Turn | null, keepsText: boolean, prices: PriceBook): Observation[] {
  const shares = new Map<string, Observation>();
  const shareOf: ShareOf = (origin) => {
    const source = sourceOf(origin);
    const blank = {
      turnAt: turn?.startedAt ?? null,
      spans: 0,
      logs: 0,
      steps: 0,
      unrecognised: 0,
      has: {},
      unpriced: [],
    };
    const share = shares.get(keyOf(source)) ?? { ...source, ...blank };
    shares.set(keyOf(source), share);
    return share;
  };
  for (const { origin } of beforeNextPrompt(record.spans)) shareOf(origin).spans++;
  for (const log of record.logs) if (!isInboxRecord(log)) shareOf(log.origin).logs++;
  const { nodes } = buildTree(readNodes(record));
  for (const { reading, span } of nodes) if (reading.role === 'unknown') shareOf(span.origin).unrecognised++;
  const calls = nodes.filter(({ reading }) => reading.role === 'model');
  if (turn) observeTurn(turn, nodes, shareOf, keepsText);
  // Any other call would have made a turn, had another trace not counted it.
  else if (calls[0] && calls.every(makesNoTurn))
    shareOf(calls[0].span.origin).spent = spendOutsideTurns(record, { prices });
  return [...shares.values()];
}

/** What each source gave to each of these traces, by trace id. One that is set aside is left out. */
export async function observeTraces(
  { traces, config }: Host,
  entries: Pick<TraceEntry, 'traceId' | 'weight'>[],
): Promise<Map<string, Observation[]>> {
  const keepsText = config.redaction.level !== 'no_content';
  const prices = createPriceBook(config.prices);
  const observed = new Map<string, Observation[]>();
  for await (const page of readablePages([entries])) {
    for (const { record, turn } of await traces.read({}, idsOf(page))) {
      if (record && !turn?.warnings.includes('set_aside'))
        observed.set(record.traceId, observe(record, turn, keepsText, prices));
    }
  }
  return observed;
}
