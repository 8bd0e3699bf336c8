import { NO_VALUE } from '@navlog/collector/dimensions';
import type { SearchEcho, Step } from '../../ui/api-types.ts';
import type { Frame, Recording } from './recording.ts';
import { outcomeOf } from './step-traits.ts';

/** The list's filters that point at a step. A link from the list carries them under the same names. */
export const STEP_FILTERS = ['rule', 'category', 'tool', 'calledTool', 'outcome', 'finding'] as const;

type StepFilter = Partial<Record<(typeof STEP_FILTERS)[number], string>>;

export interface Place extends StepFilter {
  turn?: string;
  step?: string;
  search?: SearchEcho;
}

/** The frame that a link means: its step, else what in its turn meets the filters or the search, else what is notable there. */
export function locate({ frames, byTraceId }: Recording, { turn, step, search, ...filter }: Place): number {
  const chapter = byTraceId.get(turn ?? '');
  if (!chapter) return (search && bestMatch(frames, search)?.index) ?? 0;
  const own = frames.slice(chapter.first, chapter.last + 1);
  const frame =
    chapter.byStepId.get(step ?? '') ??
    (STEP_FILTERS.some((name) => filter[name]) ? own.find((candidate) => meets(candidate, filter)) : undefined) ??
    (search && bestMatch(own, search)) ??
    own.find(({ notable, findings }) => notable && findings.length > 0) ??
    own.find(({ notable }) => notable);
  return frame?.index ?? chapter.first;
}

function meets({ step, findings, notable }: Frame, filter: StepFilter): boolean {
  const { rule, category, tool, calledTool, outcome, finding } = filter;
  const fits = (wanted: string | undefined, value: string | null): boolean => !wanted || wanted === (value ?? NO_VALUE);
  if (finding) return notable && findings.some(({ kind }) => finding === 'any' || kind === finding);
  if (!rule && !category && !outcome) return step.kind === 'tool' && step.name === (calledTool || tool);
  if (step.kind !== 'verdict') return false;
  const actual = outcomeOf(step);
  const outcomes = [actual, 'checked', ...(actual === 'deny' || actual === 'escalate' ? ['intercepted'] : [])];
  return (
    fits(rule, step.rule) &&
    fits(category, step.category) &&
    fits(tool, step.tool) &&
    outcomes.includes(outcome ?? actual)
  );
}

function bestMatch(frames: Frame[], { text, markers }: SearchEcho): Frame | undefined {
  // As in the search, neither the marks around a word nor an English ending count.
  const words = fold(text)
    .split(/[\s"，。]+/)
    .map((word) => word.replace(/^\p{P}+|\p{P}+$/gu, '').replace(/(?<=^[a-z]{3,})(?:ing|ed|es|e|s)$/, ''));
  const terms = [...markers, ...words].filter(Boolean);
  let best: Frame | undefined;
  let bestCount = 0;
  for (const frame of frames) {
    const held = fold(textOf(frame.step));
    const count = terms.filter((term) => held.includes(term)).length;
    if (count > bestCount) [best, bestCount] = [frame, count];
    if (count === terms.length) break;
  }
  return best;
}

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

function textOf({ kind: _kind, startedAt: _startedAt, ...fields }: Step): string {
  const titles = 'items' in fields ? fields.items.map((item) => item.title) : [];
  const found = 'documents' in fields ? (fields.documents ?? []).flatMap(Object.values) : [];
  return [...Object.values(fields), ...titles, ...found].filter((value) => typeof value === 'string').join('\n');
}
