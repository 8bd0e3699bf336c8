import type { ValueOrigin } from '@navlog/collector/api';

type Kind = Exclude<ValueOrigin['from'], 'unknown'>;

/** What a part of a condition learnt from the session. A list holds the origins that it may have had, and null is not known. */
export interface HistoryAnswer {
  call: string;
  result: boolean | number | Kind | Kind[] | null;
}

const KINDS: unknown[] = ['user', 'system', 'tool', 'none', 'common'] satisfies Kind[];

function isAnswer(value: unknown): value is HistoryAnswer {
  const { call, result } = Object(value);
  const isPlain = result === null || typeof result === 'boolean' || typeof result === 'number';
  return typeof call === 'string' && (isPlain || [result].flat().every((kind) => KINDS.includes(kind)));
}

/** Any producer may have written a verdict's context, so what has another shape is left to the view of its JSON. */
export function readAnswers(context: string | null): { answers: HistoryAnswer[]; gap: string | undefined } {
  try {
    const { answers, gap } = JSON.parse(context ?? '').history;
    return { answers: answers.filter(isAnswer), gap: typeof gap === 'string' ? gap : undefined };
  } catch {
    return { answers: [], gap: undefined };
  }
}
