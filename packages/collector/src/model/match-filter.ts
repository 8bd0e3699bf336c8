import { DIMENSION_KEYS, DIMENSIONS, NO_VALUE } from './dimensions.ts';
import { type CheckFacts, costByCurrency, type TurnDetails, type TurnLabels } from './facts.ts';
import { READERS, type Values } from './field-values.ts';
import { periodOf, spellingsOf, type TurnFilter } from './filter.ts';
import { isWithin } from './reach.ts';

type Test<Subject> = (subject: Subject) => boolean;

/** A turn meets a filter when it passes `labels` and `details`. */
export interface Matcher {
  labels: Test<TurnLabels>;
  details: Test<TurnDetails>;
  /** Whether a check is one that the filter asks for. */
  check: Test<CheckFacts>;
}

function has<Subject>(read: (subject: Subject) => Values, spellings: string[]): Test<Subject> {
  const tests = spellings.map(
    (wanted): Test<Subject> =>
      (subject) => {
        const values = read(subject);
        if (values === null) return wanted === NO_VALUE;
        return typeof values === 'string' ? values === wanted : values.includes(wanted);
      },
  );
  return tests.reduce((first, second) => (subject) => first(subject) || second(subject));
}

const all =
  <Subject>(tests: Test<Subject>[]): Test<Subject> =>
  (subject) => {
    for (const test of tests) if (!test(subject)) return false;
    return true;
  };

/** The one meaning of a filter, for every query alike. Its values are as stored. */
export function compileFilter(filter: TurnFilter): Matcher {
  const labels: Test<TurnLabels>[] = [];
  const details: Test<TurnDetails>[] = [];
  const checks: Test<CheckFacts>[] = [];
  let ran: Test<TurnDetails> | undefined;
  const { within } = filter;
  if (within) labels.push((turn) => isWithin(within, turn));
  for (const key of DIMENSION_KEYS) {
    const reader = READERS[key];
    for (const value of [filter[key] ?? []].flat()) {
      const wanted = spellingsOf(filter, value);
      if (reader.labels) labels.push(has(reader.labels, wanted));
      if (reader.details) details.push(has(reader.details, wanted));
      if (reader.check) checks.push(has(reader.check, wanted));
      if (!reader.call) continue;
      const isCall = has(reader.call, wanted);
      const called: Test<TurnDetails> = ({ calls }) => calls.some(isCall);
      if (DIMENSIONS[key].of === 'call') details.push(called);
      else ran = called;
    }
  }

  const check = all(checks);
  // A call that ran unchecked will do, unless more is asked of its check.
  const instead = checks.length === 1 ? ran : undefined;
  if (checks.length > 0) details.push((turn) => turn.checks.some(check) || instead?.(turn) === true);
  const { minCost, currency } = filter;
  if (minCost !== undefined)
    details.push(({ calls }) =>
      [...costByCurrency(calls)].some(([name, amount]) => name === (currency ?? name) && amount >= minCost),
    );
  const { fromMs, toMs } = periodOf(filter);
  if (filter.from || filter.to) details.unshift(({ startedMs }) => startedMs >= fromMs && startedMs < toMs);
  return { labels: all(labels), details: all(details), check };
}

export const meets = (matcher: Matcher, turn: TurnLabels & TurnDetails): boolean =>
  matcher.labels(turn) && matcher.details(turn);
