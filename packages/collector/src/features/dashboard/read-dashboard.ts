import type { Host } from '../../host/host.ts';
import { byKey, type DimensionKey, NO_VALUE, RANKED } from '../../model/dimensions.ts';
import { instantsOf, type Period as Span, turnFilterSchema } from '../../model/filter.ts';
import { storedFilter } from '../../pipeline/redact/stored-filter.ts';
import { type AggregateOptions, type Answers, groups, TURNS } from '../../store/aggregation.ts';
import type { Dashboard, DashboardQuery, PeriodFigures, RuleRow } from './api.ts';
import { byName, costRows, rankedRow } from './breakdowns.ts';
import { changesOf } from './changes.ts';
import { filtersChecks, omittedBy, withoutChecks } from './check-filter.ts';
import { compareWith } from './comparison.ts';
import type { WithDashboard } from './config.ts';
import { readWrongBlocks } from './feedback/wrong-blocks.ts';
import { approvalsOf, countsOf, figuresOf, REFUSED, type Wholes, waitOf } from './figures.ts';
import { firingsOf, tracksOf } from './firings.ts';
import { findInsights } from './insights.ts';
import { resolvePeriod } from './period.ts';
import { questions } from './questions.ts';
import { timeRows } from './response-times.ts';
import { ruleRows } from './rule-rows.ts';
import { shownNames } from './shown-names.ts';
import { atStakeOf, commonestFirst } from './stakes.ts';

export interface DashboardOptions extends AggregateOptions {
  /** The breakdowns of the other dimensions are left empty. */
  maySee(key: DimensionKey): boolean;
}

/** Everything on the page. */
export async function readDashboard(
  host: Pick<Host<WithDashboard>, 'db' | 'traces' | 'config' | 'redactor' | 'reach'>,
  query: DashboardQuery,
  { maySee, nowMs = Date.now(), ...rest }: DashboardOptions,
): Promise<Dashboard> {
  const { traces, config } = host;
  const { limit, tz } = query;
  const options = { nowMs, ...rest };
  const period = resolvePeriod(query, nowMs);
  const { from: _from, to: _to, ...asked } = turnFilterSchema.parse(query);
  const filter = storedFilter(asked, host.redactor);
  const { currency, rates } = config.dashboard;
  const conversion = currency !== undefined && Object.keys(rates).length > 0 ? { currency, rates } : null;
  const omitted = omittedBy(filter);

  // A change of policy or model, or the first recording, is a fact about an agent, whichever of its turns the page shows.
  const ofAgent = { agent: filter.agent, environment: filter.environment };
  const bothPeriods = instantsOf({ fromMs: period.previous.fromMs, toMs: period.toMs });
  const { always, underCheckFilter } = questions(filter, period, limit);
  const answers: Answers<typeof always> & Partial<Answers<NonNullable<typeof underCheckFilter>>> =
    await traces.aggregate<typeof always>({ ...ofAgent, ...bothPeriods }, { ...always, ...underCheckFilter }, options);
  const recording = { traces, filter: ofAgent, turns: answers.recorded[0]?.turns ?? 0, endMs: period.toMs, options };
  const comparison = await compareWith(period.previous, recording);
  const changes = changesOf(answers.onsets);

  const timed = (span: Span, row: Parameters<typeof waitOf>[0] = {}, wholes?: Wholes): PeriodFigures => ({
    ...instantsOf(span),
    ...figuresOf(row, { conversion, omitted, wholes }),
    waitMs: waitOf(row),
  });
  // Under a filter on a model or tool, a row for another could lead to no list of sessions.
  const only = <Row extends { name: string | null }>(rows: Row[], wanted?: string): Row[] =>
    rows.filter(({ name }) => wanted === undefined || wanted === (name ?? NO_VALUE));
  const workers = {
    model: only(answers.models, filter.model),
    tool: only(answers.tools, filter.calledTool ?? filter.tool),
    agent: answers.agents,
  };
  const stakeCurrencies = commonestFirst(answers.stakes[0]?.currencies);
  const anyRules = ruleRows({
    counts: answers.rules,
    tracks: tracksOf(answers.shownRuleTurns ?? answers.ruleTurns, period),
    marks: await readWrongBlocks(host, { ...filter, ...instantsOf(period) }),
    period,
    currencies: stakeCurrencies,
  });
  const rules = anyRules.filter((rule): rule is RuleRow => rule.name !== null);
  const turnsBetween = async (slots: number[]): Promise<Map<number, number>> => {
    const asked = { between: groups(TURNS, { slots }) };
    const { between } = await traces.aggregate({ ...withoutChecks(filter), ...bothPeriods }, asked, options);
    return new Map(between.map(({ slot, turns }) => [slot, turns]));
  };
  const sinceMs = comparison.isFair ? period.previous.fromMs : period.fromMs;
  const firings = firingsOf(answers, period, sinceMs);
  const [[sessions], [wholes]] = [answers.sessions, answers.currentWholes ?? []];
  const series = new Map(answers.series.map((row) => [row.slot, row]));
  const seriesWholes = new Map(answers.seriesWholes?.map((row) => [row.slot, row]));
  const taskWholes = new Map(answers.taskWholes?.map((row) => [row.name, row]));

  return {
    tz,
    interval: period.interval,
    current: timed(period, answers.current[0], wholes),
    previous: timed(period.previous, answers.previous[0], answers.previousWholes?.[0]),
    comparison,
    outOf: filtersChecks(filter) ? { turns: wholes?.turns ?? 0, checks: wholes?.checks ?? 0 } : null,
    omitted,
    atStake: atStakeOf(answers.stakes[0]),
    stakeCurrencies,
    sessions: {
      all: sessions?.all ?? 0,
      ...countsOf(['checked', 'allow', ...REFUSED, 'intercepted'], sessions?.outcomes),
      ...approvalsOf(sessions?.answers),
      completed: sessions?.completed ?? 0,
    },
    series: period.slots.map((span, slot) => timed(span, series.get(slot), seriesWholes.get(slot))),
    changes: changes.filter(({ at }) => Date.parse(at) >= period.fromMs),
    breakdowns: byKey(RANKED, (key) => (maySee(key) ? answers[key].map(rankedRow) : [])),
    costs: byKey(['model', 'tool', 'agent'], (key) => costRows(workers[key], conversion, limit)),
    responseTimes: byKey(['agent', 'model', 'tool'], (key) => timeRows(workers[key], limit)),
    taskTypes: answers.tasks
      .map(({ name, sessions, ...row }) => ({
        name,
        sessions,
        ...figuresOf(row, { conversion, omitted, wholes: taskWholes.get(name) }),
      }))
      .sort((a, b) => b.turns - a.turns || byName(a, b))
      .slice(0, limit),
    rules: rules.slice(0, limit),
    unnamedRule: anyRules.find((rule): rule is RuleRow<null> => rule.name === null) ?? null,
    allowingRules: answers.rules
      .flatMap(({ name, allow }) => (name !== null && allow > 0 ? { name, allow } : []))
      .sort((a, b) => b.allow - a.allow || byName(a, b))
      .slice(0, limit),
    insights: await findInsights({ filter, rules, firings, changes, period, sinceMs, nowMs, turnsBetween }),
    names: await shownNames(host, () => bothPeriods, options),
    conversion,
  };
}
