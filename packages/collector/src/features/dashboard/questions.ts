import { byKey, RANKED } from '../../model/dimensions.ts';
import type { TurnFilter } from '../../model/filter.ts';
import { groups, TURNS } from '../../store/aggregation.ts';
import { BY_REFUSALS, CALLS, REFUSALS } from './breakdowns.ts';
import { ONSETS } from './changes.ts';
import { filtersChecks, withoutChecks } from './check-filter.ts';
import { APPROVALS, FIGURES, TIMED_FIGURES, WHOLES } from './figures.ts';
import { askForFirings, askForRuleTurns, boundsOfBoth } from './firings.ts';
import { boundsOf, type Period } from './period.ts';
import { timesOf } from './response-times.ts';
import { RULES } from './rule-rows.ts';
import { STAKE_CURRENCIES, STAKES } from './stakes.ts';

const SESSIONS = {
  all: { of: 'turns', take: 'sessions' },
  completed: { of: 'turns', take: 'sessions', only: { status: ['completed'] } },
  outcomes: { of: 'checks', take: 'sessions', per: 'outcome' },
  answers: { ...APPROVALS, take: 'sessions' },
} as const;

/** All that the page asks of the store, for one pass over the turns of an agent and environment in both periods. */
export function questions(filter: TurnFilter, period: Period, limit: number) {
  const where = [filter];
  const others = withoutChecks(filter);
  const slots = {
    current: [period.fromMs, period.toMs],
    previous: [period.previous.fromMs, period.previous.toMs],
    series: boundsOf(period),
    both: boundsOfBoth(period),
  };
  const current = { where, slots: slots.current };
  const always = {
    current: groups(TIMED_FIGURES, current),
    previous: groups(TIMED_FIGURES, { where, slots: slots.previous }),
    series: groups(TIMED_FIGURES, { where, slots: slots.series }),
    sessions: groups(SESSIONS, current),
    stakes: groups({ ...STAKES, currencies: STAKE_CURRENCIES }, current),
    ...byKey(RANKED, (by) => groups(REFUSALS, { ...current, by, top: { limit, by: BY_REFUSALS } })),
    rules: groups(RULES, { ...current, by: 'rule' }),
    tasks: groups({ ...FIGURES, sessions: SESSIONS.all }, { ...current, by: 'taskType' }),
    models: groups({ ...CALLS, ...timesOf('calls') }, { ...current, by: 'model' }),
    tools: groups({ ...CALLS, ...timesOf('calls') }, { ...current, by: 'calledTool' }),
    agents: groups({ ...CALLS, ...timesOf('turns') }, { ...current, by: 'agent' }),
    // What is said of a rule must hold for all its checks, whichever of them the page shows.
    ...askForFirings(others, slots.both),
    recorded: groups(TURNS),
    onsets: ONSETS,
  };
  const underCheckFilter = {
    currentWholes: groups(WHOLES, { where: [others], slots: slots.current }),
    previousWholes: groups(WHOLES, { where: [others], slots: slots.previous }),
    seriesWholes: groups(WHOLES, { where: [others], slots: slots.series }),
    taskWholes: groups(WHOLES, { where: [others], slots: slots.current, by: 'taskType' }),
    shownRuleTurns: askForRuleTurns(filter, slots.both),
  };
  return { always, underCheckFilter: filtersChecks(filter) ? underCheckFilter : undefined };
}
