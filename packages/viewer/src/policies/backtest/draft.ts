import type { BacktestReport } from '@navlog/collector/api';
import { byKey, LABELS, type Label } from '@navlog/collector/dimensions';
import type { TrafficFilter } from '../../ui/api-types.ts';
import { onForget } from '../../ui/forget-seen.ts';
import { defineDrafts } from '../../ui/use-draft.ts';

/** As a baseline: the verdicts that were given at the time. */
export const RECORDED = 'recorded';

export interface Scope extends Record<Label, string> {
  /** A number of days, or `all`. */
  period: '1' | '7' | '30' | '90' | 'all';
  tag: string[];
}

export interface Draft extends Scope {
  /** The query of the link that it was begun from, or last kept against. */
  begunAt: string;
  source: string;
  /** The text that it was begun from. */
  original: string;
  /** The id of the stored version that this text is, if it is one. */
  originalId?: string;
  /** The session and fix of the link that was last followed, so that coming back does not add it again. */
  fixed?: string;
  /** The text that was last downloaded, over which the tab may close. */
  downloaded?: string;
  /** The id of the version to compare with, or `RECORDED`. */
  baseline: string;
  /** The last report, the candidate and scope that it was made for, and the session that it was asked about. */
  last?: { report: BacktestReport; of: string; session: string | undefined };
}

export const BLANK: Draft = {
  begunAt: 'never',
  source: '',
  original: '',
  baseline: RECORDED,
  period: '30',
  ...byKey(LABELS, () => ''),
  tag: [],
};

export const isEdited = ({ source, original }: Draft): boolean => source !== original && source.trim() !== '';

const drafts = defineDrafts<Draft>((draft) => isEdited(draft) && draft.source !== draft.downloaded);

/** What an editor works on. It outlives the page, so that one can open a replay and come back. */
export interface Candidate {
  current(): Draft;
  edit(changes: Partial<Draft>): void;
  /** Starts again from a stored version, or with no id from a text that is none. */
  begin(source: string, versionId?: string): void;
}

const keys = new Set<string>();

export function candidateAt(key: string, blank: Draft = BLANK): Candidate {
  keys.add(key);
  const current = (): Draft => drafts.get(key) ?? blank;
  const edit = (changes: Partial<Draft>): void => drafts.set(key, { ...current(), ...changes });
  const begin = (source: string, originalId?: string): void =>
    edit({ source, original: source, originalId, baseline: originalId ?? RECORDED });
  return { current, edit, begin };
}

/** That of the back-test page. */
export const pageCandidate = candidateAt('candidate');
export const { current: currentDraft, edit: editDraft } = pageCandidate;

onForget(() => {
  for (const key of keys) if (drafts.get(key)) candidateAt(key).edit({ last: undefined });
});

export const fingerprintOf = (of: Draft): string =>
  JSON.stringify([of.source, of.baseline, of.period, of.tag, LABELS.map((key) => of[key])]);

export function filterOf({ period, tag, ...labels }: Scope): TrafficFilter {
  return {
    from: period === 'all' ? undefined : new Date(Date.now() - Number(period) * 86_400_000).toISOString(),
    ...byKey(LABELS, (key) => labels[key].trim() || undefined),
    tag,
  };
}
