import { DECISION } from '@navlog/sdk/conventions';
import { previewOf } from '../../../model/preview.ts';
import type { AttributeValue, TraceRecord } from '../../../model/records.ts';
import type { Conflict } from '../../../model/turn.ts';
import { type SpanDifference, spanDifferences } from '../../otlp/span-differences.ts';
import { toIso } from '../nodes/clock.ts';
import { readNode } from '../nodes/read-nodes.ts';
import type { SpanNode } from '../nodes/span-node.ts';
import { outcomeOf, type Rivals } from './rival-decisions.ts';

const MAX_CONFLICTS = 50;
const MAX_DIFFERENCES = 12;
const VALUE_CHARS = 300;
/** Of a long value, this much is shown before the place where it differs. */
const LEAD_CHARS = 60;
const OUTCOME_KEYS = new Set<string>([DECISION.approvalOutcome, DECISION.verdictOutcome]);

/** A decision that is known without its span. */
export interface Claim {
  says: Record<string, string | null>;
  arrivedMs: number | undefined;
}

const arrivedAt = (arrivedMs: number | undefined): string | null => (arrivedMs ? toIso(arrivedMs) : null);

function textOf(value: AttributeValue | undefined): string | null {
  if (value === undefined || value === null) return null;
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function shown([field, first, second]: SpanDifference): Conflict['differences'][number] {
  const [counted, other] = [textOf(first), textOf(second)];
  let start = 0;
  if (counted && other && Math.max(counted.length, other.length) > VALUE_CHARS) {
    while (start < counted.length && counted[start] === other[start]) start++;
    start = Math.max(0, start - LEAD_CHARS);
  }
  // A copy, since a slice would keep the whole value in memory.
  const cut = (text: string | null): string | null =>
    text && Buffer.from((start > 0 ? '…' : '') + previewOf(text.slice(start), VALUE_CHARS)).toString();
  return { field: previewOf(field, VALUE_CHARS), counted: cut(counted), other: cut(other) };
}

export function claimConflict(stepId: string, name: string, counted: Claim, other: Claim): Conflict {
  const fields = Object.keys(counted.says).filter((field) => counted.says[field] !== other.says[field]);
  return {
    stepId,
    name,
    kind: 'decision',
    arrivedAt: arrivedAt(counted.arrivedMs),
    otherArrivedAt: arrivedAt(other.arrivedMs),
    differences: fields.map((field) => shown([field, counted.says[field], other.says[field]])),
  };
}

const changesOutcome = ([counted, other]: Rivals): boolean => outcomeOf(counted) !== outcomeOf(other);

function spanConflict(pair: Rivals): Conflict {
  const [counted, other] = pair;
  const differences = changesOutcome(pair) ? [shown(['outcome', outcomeOf(counted), outcomeOf(other)])] : [];
  const isStated = differences.length > 0;
  for (const difference of spanDifferences(counted.span, other.span)) {
    if (isStated && OUTCOME_KEYS.has(difference[0])) continue;
    if (differences.push(shown(difference)) === MAX_DIFFERENCES) break;
  }
  return {
    stepId: counted.step?.id ?? null,
    name: previewOf(counted.span.name, VALUE_CHARS),
    kind: other.span.disputed ? 'version' : 'decision',
    arrivedAt: arrivedAt(counted.span.arrivedMs),
    otherArrivedAt: arrivedAt(other.span.arrivedMs),
    differences,
  };
}

/** All that contradicts a turn. Changed outcomes come first, so that a flood of other changes cannot hide them. */
export function listConflicts(
  { spans }: TraceRecord,
  nodes: readonly SpanNode[],
  rivals: Rivals[],
  acrossTurns: Conflict[],
): Conflict[] {
  const disputed = spans.filter((span) => span.disputed);
  if (disputed.length + rivals.length + acrossTurns.length === 0) return [];
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const versions = disputed.flatMap((span): Rivals[] => {
    const counted = byId.get(span.spanId);
    return counted ? [[counted, readNode(span)]] : [];
  });
  const pairs = [...versions, ...rivals].sort((a, b) => Number(changesOutcome(b)) - Number(changesOutcome(a)));
  return [...acrossTurns, ...pairs.slice(0, MAX_CONFLICTS).map(spanConflict)].slice(0, MAX_CONFLICTS);
}
