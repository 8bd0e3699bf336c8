import type { Host } from '../../host/host.ts';
import { byKey, DIMENSIONS, type DimensionKey, RANKED } from '../../model/dimensions.ts';
import { instantsOf, type Period as Span, type TurnFilter, turnFilterSchema } from '../../model/filter.ts';
import { storedFilter, storedTag } from '../../pipeline/redact/stored-filter.ts';
import { type AggregateOptions, groups, TURNS } from '../../store/aggregation.ts';
import type { Dashboard, DashboardQuery, PeriodFigures } from './api.ts';
import { BY_REFUSALS, byName, byRefusals, CALLS, costRows, REFUSALS, rankedRow } from './breakdowns.ts';
import { changesOf, ONSETS } from './changes.ts';
import type { WithDashboard } from './config.ts';
import { displayNamesOf } from './display-names.ts';
import { readWrongBlocks } from './feedback/wrong-blocks.ts';
import { APPROVALS, approvalsOf, countsOf, FIGURES, figuresOf, REFUSED, TIMED_FIGURES, waitOf } from './figures.ts';
import { askForFirings, firingsOf, withoutChecks } from './firings.ts';
import { findInsights } from './insights.ts';
import { boundsOf, type Period, resolvePeriod } from './period.ts';

export interface DashboardOptions extends AggregateOptions {
  /** The breakdowns of the other dimensions are left empty. */
  maySee(key: DimensionKey): boolean;
}

const SESSIONS = {
  all: { of: 'turns', take: 'sessions' },
  completed: { of: 'turns', take: 'sessions', only: { status: ['completed'] } },
  outcomes: { of: 'checks', take: 'sessions', per: 'outcome' },
  answers: { ...APPROVALS, take: 'sessions' },
} as const;
const ALLOWS = { allow: { of: 'checks', take: 'count', only: { outcome: ['allow'] } } } as const;

function questions(filter: TurnFilter, period: Period, limit: number) {
  const { fromMs, toMs, previous } = period;
  const where = [filter];
  const current = { where, slots: [fromMs, toMs] };
  return {
    current: groups(TIMED_FIGURES, current),
    previous: groups(TIMED_FIGURES, { where, slots: [previous.fromMs, previous.toMs] }),
    series: groups(TIMED_FIGURES, { where, slots: boundsOf(period) }),
    sessions: groups(SESSIONS, current),
    ...byKey(RANKED, (by) => groups(REFUSALS, { ...current, by, top: { limit, by: BY_REFUSALS } })),
    rules: groups({ ...REFUSALS, ...ALLOWS, answers: APPROVALS }, { ...current, by: 'rule' }),
    tasks: groups({ ...FIGURES, sessions: SESSIONS.all }, { ...current, by: 'taskType' }),
    modelCosts: groups(CALLS, { ...current, by: 'model' }),
    toolCosts: groups(CALLS, { ...current, by: 'tool' }),
    agentCosts: groups(CALLS, { ...current, by: 'agent' }),
    ...askForFirings(filter, period),
    onsets: ONSETS,
  };
}

/** Everything on the page. */
export async function readDashboard(
  host: Pick<Host<WithDashboard>, 'db' | 'traces' | 'config' | 'redactor'>,
  query: DashboardQuery,
  { maySee, nowMs = Date.now(), ...rest }: DashboardOptions,
): Promise<Dashboard> {
  const { traces, config } = host;
  const { limit, tz } = query;
  const options = { nowMs, ...rest };
  const period = resolvePeriod(query, nowMs);
  const { from: _from, to: _to, ...filter } = storedFilter(turnFilterSchema.parse(query), host.redactor);
  const { currency, rates } = config.dashboard;
  const conversion = currency !== undefined && Object.keys(rates).length > 0 ? { currency, rates } : null;

  const bothPeriods = instantsOf({ fromMs: period.previous.fromMs, toMs: period.toMs });
  // A change of policy or model is a fact about an agent, whichever of its turns the page shows.
  const ofAgent = { ...bothPeriods, agent: filter.agent, environment: filter.environment };
  const answers = await traces.aggregate(ofAgent, questions(filter, period, limit), options);
  const firings = firingsOf(answers, period);
  const changes = changesOf(answers.onsets);

  const timed = (span: Span, row: Parameters<typeof waitOf>[0] = {}): PeriodFigures => ({
    ...instantsOf(span),
    ...figuresOf(row, conversion),
    waitMs: waitOf(row),
  });
  // Under a filter on a model or tool, a row for another could lead to no list of sessions.
  const costsOf = (rows: typeof answers.modelCosts, only?: string): Dashboard['costs']['model'] =>
    costRows(
      rows.filter(({ name }) => name === (only ?? name)),
      conversion,
      limit,
    );
  const marks = Map.groupBy(await readWrongBlocks(host, { ...filter, ...instantsOf(period) }), ({ rule }) => rule);
  const counted = new Map(answers.rules.map((row) => [row.name, row]));
  // A rule that fired only in the previous period gets a row of zeros, since its silence is news.
  const rules = Array.from(firings.rules, ([name, track]) => ({
    ...rankedRow(counted.get(name) ?? {}),
    name,
    approvals: approvalsOf(counted.get(name)?.answers),
    markedWrong: marks.get(name)?.length ?? 0,
    track,
  })).sort(byRefusals);
  const turnsBetween = async (slots: number[]): Promise<Map<number, number>> => {
    const asked = { between: groups(TURNS, { slots }) };
    const { between } = await traces.aggregate({ ...withoutChecks(filter), ...bothPeriods }, asked, options);
    return new Map(between.map(({ slot, turns }) => [slot, turns]));
  };
  const [sessions] = answers.sessions;
  const series = new Map(answers.series.map((row) => [row.slot, row]));

  return {
    tz,
    interval: period.interval,
    current: timed(period, answers.current[0]),
    previous: timed(period.previous, answers.previous[0]),
    sessions: {
      all: sessions?.all ?? 0,
      ...countsOf(['checked', 'allow', ...REFUSED, 'intercepted'], sessions?.outcomes),
      ...approvalsOf(sessions?.answers),
      completed: sessions?.completed ?? 0,
    },
    series: period.slots.map((span, slot) => timed(span, series.get(slot))),
    changes: changes.filter(({ at }) => Date.parse(at) >= period.fromMs),
    breakdowns: byKey(RANKED, (key) => (maySee(key) ? answers[key].map(rankedRow) : [])),
    costs: {
      model: costsOf(answers.modelCosts, filter.model),
      tool: costsOf(answers.toolCosts, filter.tool),
      agent: costsOf(answers.agentCosts),
    },
    taskTypes: answers.tasks
      .map((row) => ({ name: row.name, sessions: row.sessions, ...figuresOf(row, conversion) }))
      .sort((a, b) => b.turns - a.turns || byName(a, b))
      .slice(0, limit),
    rules: rules.slice(0, limit).map(({ track, ...row }) => ({
      ...row,
      trend: period.slots.map((_, slot) => track.bySlot.get(slot) ?? 0),
      lastFiredAt: new Date(track.lastMs).toISOString(),
    })),
    allowingRules: answers.rules
      .flatMap(({ name, allow }) => (name !== null && allow > 0 ? { name, allow } : []))
      .sort((a, b) => b.allow - a.allow || byName(a, b))
      .slice(0, limit),
    insights: await findInsights({ rules, firings, changes, period, nowMs, turnsBetween }),
    names: displayNamesOf(config.dashboard).map((name) =>
      DIMENSIONS[name.label].repeats ? { ...name, value: storedTag(name.value, host.redactor) } : name,
    ),
    conversion,
  };
}
