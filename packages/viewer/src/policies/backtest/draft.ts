import type { BacktestReport } from '@navlog/collector/api';
import { byKey, LABELS, type Label } from '@navlog/collector/dimensions';
import { signal } from '@preact/signals';
import type { TrafficFilter } from '../../ui/api-types.ts';

export interface Scope extends Record<Label, string> {
  /** A number of days, or `all`. */
  period: '1' | '7' | '30' | '90' | 'all';
  tag: string[];
}

interface Draft extends Scope {
  /** The query of the address at which it was begun. */
  begunAt: string;
  source: string;
  /** The text that it was begun from. */
  original: string;
  /** The last report, and the candidate and scope that it was made for. */
  last?: { report: BacktestReport; of: string };
}

export const newDraft = (begunAt: string, source: string): Draft => ({
  begunAt,
  source,
  original: source,
  period: '30',
  ...byKey(LABELS, () => ''),
  tag: [],
});

/** It outlives the page, so that one can open a replay and come back. It is never stored: it may hold real values. */
export const draft = signal<Draft>(newDraft('never', ''));

export function editDraft(changes: Partial<Draft>): void {
  draft.value = { ...draft.value, ...changes };
}

export const fingerprintOf = (of: Draft): string =>
  JSON.stringify([of.source, of.period, of.tag, LABELS.map((key) => of[key])]);

export function filterOf({ period, tag, ...labels }: Scope): TrafficFilter {
  return {
    from: period === 'all' ? undefined : new Date(Date.now() - Number(period) * 86_400_000).toISOString(),
    ...byKey(LABELS, (key) => labels[key].trim() || undefined),
    tag,
  };
}
