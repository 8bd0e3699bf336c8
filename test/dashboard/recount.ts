// A plain recount from whole turns as the API gives them, which shares no code with the dashboard.
import { expect } from 'vitest';
import { atStakeIn, callTimeOf, percentilesOf, turnTimeOf } from './recount-measures.ts';

const stepsOf = (turn, kind) => turn.steps.filter((step) => step.kind === kind);
const isInterception = ({ outcome }) => outcome === 'deny' || outcome === 'escalate';
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const is = (wanted, actual) => wanted === undefined || wanted === actual;

const tagsOf = (turn) => Object.entries(turn.tags).map((tag) => tag.join(':'));

function checksOf(turn) {
  return stepsOf(turn, 'verdict').map((verdict) => {
    const outcome = verdict.outcome === 'allow' || verdict.enforced ? verdict.outcome : 'would_block';
    const asked = turn.steps.find(({ id }) => id === verdict.approvalStepId);
    const approval = asked?.outcome ?? (outcome === 'escalate' ? 'pending' : null);
    const { agent, taskType, user, sessionId, traceId, startedAt } = turn;
    return {
      ...verdict,
      outcome,
      approval,
      waitMs: asked?.waitMs,
      agent,
      taskType,
      user,
      sessionId,
      traceId,
      startedAt,
    };
  });
}

const callsOf = (turn) =>
  turn.steps
    .filter(({ kind }) => kind === 'model' || kind === 'tool')
    .map((step) => ({ ...step, name: step.model ?? step.name, agent: turn.agent, timeMs: callTimeOf(turn, step) }));

const meets = (check, filter) =>
  ['rule', 'tool', 'category', 'risk', 'policyVersion', 'approval'].every((name) => is(filter[name], check[name])) &&
  (filter.outcome === 'checked' ||
    (filter.outcome === 'intercepted' ? isInterception(check) : is(filter.outcome, check.outcome)));

/** The turns that meet a filter, each with those of its checks that do. */
export function select(turns, filter) {
  const needsCheck = ['outcome', 'rule', 'category', 'risk', 'policyVersion', 'approval'].some(
    (name) => name in filter,
  );
  return turns
    .map((turn) => ({ ...turn, checks: checksOf(turn).filter((check) => meets(check, filter)), calls: callsOf(turn) }))
    .filter((turn) => {
      const called = (kind) =>
        !(kind in filter) || turn.calls.some((call) => call.kind === kind && call.name === filter[kind]);
      const costs = Object.entries(turn.cost).filter(([currency]) => is(filter.currency, currency));
      return (
        ['agent', 'user', 'taskType', 'status'].every((name) => is(filter[name], turn[name])) &&
        (!filter.tag || tagsOf(turn).includes(filter.tag)) &&
        (!filter.finding || turn.findings.some(({ kind }) => [kind, 'any'].includes(filter.finding))) &&
        (!(filter.minCost || filter.currency) ||
          costs.some(([, amount]) => amount >= Number(filter.minCost ?? 0) - 1e-9)) &&
        called('model') &&
        (turn.checks.length > 0 || (!needsCheck && called('tool')))
      );
    });
}

export const within = (turns, { from, to }) => turns.filter(({ startedAt }) => startedAt >= from && startedAt < to);
const countBy = (items, field, values) =>
  Object.fromEntries(values.map((value) => [value, items.filter((item) => item[field] === value).length]));
const sessionsOf = (items) => new Set(items.map(({ sessionId }) => sessionId)).size;
const shareOf = (items, test) => ({ part: items.filter(test).length, whole: items.length });
const approvalsOf = (checks) =>
  countBy(
    checks.filter(({ outcome }) => outcome === 'escalate'),
    'approval',
    ['approved', 'rejected', 'expired', 'unknown', 'pending'],
  );

/** The collector under test counts a euro as eight yuan. */
function costOf(calls) {
  const priced = calls.flatMap(({ cost }) =>
    cost?.currency === 'EUR' ? { currency: 'CNY', amount: 8 * cost.amount } : (cost ?? []),
  );
  const groups = [...Map.groupBy(priced, ({ currency }) => currency)];
  return {
    cost: Object.fromEntries(
      groups.map(([currency, costs]) => [currency, expect.closeTo(sum(costs.map(({ amount }) => amount)), 6)]),
    ),
    unpricedCalls: calls.filter(({ kind, cost }) => kind === 'model' && !cost).length,
  };
}

export const ON_CHECKS = ['outcome', 'rule', 'category', 'tool', 'risk', 'policyVersion', 'approval'];

/** What the rates are shares of: the turns that meet the filters which are not on checks. */
export function basisOf(turns, filter) {
  const others = Object.fromEntries(Object.entries(filter).filter(([name]) => !ON_CHECKS.includes(name)));
  return { filter, others: select(turns, others) };
}

/** A rate that the filter decides is given as 0 of 0. */
function shown(rates, { outcome = 'checked', rule, category, approval, status }) {
  const none = { part: 0, whole: 0 };
  return {
    ...rates,
    ...(['allow', 'would_block'].includes(outcome) && { interceptedChecks: none, interceptedTurns: none }),
    ...((outcome !== 'checked' || rule || category || approval) && { autonomy: none }),
    ...(approval && { approval: none }),
    ...(status && { completion: none }),
  };
}

function figuresOf(turns, others = turns, filter = {}) {
  const checks = turns.flatMap((turn) => turn.checks);
  const decided = checks.filter(
    ({ outcome, approval }) => outcome === 'escalate' && !['pending', 'unknown'].includes(approval),
  );
  return {
    turns: turns.length,
    checks: checks.length,
    verdicts: countBy(checks, 'outcome', ['allow', 'deny', 'escalate', 'would_block']),
    approvals: approvalsOf(checks),
    estimatedCalls: turns.flatMap(({ calls }) => calls).filter(({ cost }) => cost?.estimated).length,
    rates: shown(
      {
        interceptedChecks: { ...shareOf(checks, isInterception), whole: others.flatMap((turn) => turn.checks).length },
        interceptedTurns: { ...shareOf(turns, (turn) => turn.checks.some(isInterception)), whole: others.length },
        autonomy: shareOf(
          checks.filter(({ tool, stage }) => tool && stage !== 'input'),
          ({ outcome, approval }) => outcome === 'allow' && !approval,
        ),
        approval: shareOf(decided, ({ approval }) => approval === 'approved'),
        completion: shareOf(
          turns.filter(({ status }) => status !== 'waiting' && status !== 'running'),
          ({ status }) => status === 'completed',
        ),
      },
      filter,
    ),
    ...costOf(turns.flatMap((turn) => turn.calls)),
  };
}

export function periodFiguresOf(all, { from, to }, { others, filter }) {
  const turns = within(all, { from, to });
  const escalations = turns.flatMap((turn) => turn.checks).filter(({ outcome }) => outcome === 'escalate');
  const wait = percentilesOf(
    escalations.map(({ waitMs }) => waitMs),
    { median: 50, p90: 90 },
  );
  return {
    from,
    to,
    ...figuresOf(turns, within(others, { from, to }), filter),
    waitMs: wait && { median: wait.median, p90: wait.p90 },
  };
}

const REFUSALS = ['deny', 'escalate', 'would_block'];

function rowOf(name, checks) {
  const sessions = Object.fromEntries(
    REFUSALS.map((wanted) => [wanted, sessionsOf(checks.filter(({ outcome }) => outcome === wanted))]),
  );
  return {
    name,
    ...countBy(checks, 'outcome', REFUSALS),
    sessions: { ...sessions, intercepted: sessionsOf(checks.filter(isInterception)) },
  };
}

function atStakeOf(checks) {
  const of = (test) => {
    const { tries, ...actions } = atStakeIn(checks.filter(test));
    return { checks: tries, ...actions };
  };
  const outcomes = REFUSALS.map((wanted) => [wanted, of(({ outcome }) => outcome === wanted)]);
  return { ...Object.fromEntries(outcomes), intercepted: of(isInterception) };
}

function timeRow(name, times) {
  const { measured = 0, medianMs = null, p95Ms = null } = percentilesOf(times, { medianMs: 50, p95Ms: 95 }) ?? {};
  return { name, total: times.length, measured, medianMs, p95Ms };
}

export const byName = (rows) => rows.toSorted((a, b) => String(a.name).localeCompare(String(b.name)));
const grouped = (items, field, row) =>
  byName([...Map.groupBy(items, (item) => item[field])].map(([name, group]) => row(name, group)));

/** The lists of a dashboard, each in the order of its names. */
export function listsOf(selected, { current, previous, series }, { others, filter }) {
  const turns = within(selected, current);
  const checks = turns.flatMap((turn) => turn.checks);
  const isRefusal = ({ outcome }) => outcome !== 'allow';
  const calls = turns.flatMap((turn) => turn.calls);
  const costRows = (field, kept) =>
    grouped(kept, field, (name, group) =>
      group.some(({ kind, cost }) => (cost ? cost.amount > 0 : kind === 'model'))
        ? { name, calls: group.length, ...costOf(group) }
        : { name },
    ).filter((row) => row.calls);
  const ofKind = (kind) => calls.filter((call) => call.kind === kind && is(filter[kind], call.name));
  const fired = within(selected, { from: previous.from, to: current.to })
    .flatMap((turn) => turn.checks)
    .filter(isRefusal);
  const callTimes = (name, group) =>
    timeRow(
      name,
      group.map(({ timeMs }) => timeMs),
    );
  return {
    ...Object.fromEntries(
      ['rule', 'category', 'tool', 'risk', 'agent', 'taskType'].map((label) => [
        label,
        grouped(checks.filter(isRefusal), label, rowOf),
      ]),
    ),
    user: grouped(
      checks.filter((check) => check.user && isRefusal(check)),
      'user',
      rowOf,
    ),
    tag: grouped(
      turns.flatMap((turn) =>
        tagsOf(turn).flatMap((tag) => turn.checks.filter(isRefusal).map((check) => ({ ...check, tag }))),
      ),
      'tag',
      rowOf,
    ),
    modelCost: costRows('name', ofKind('model')),
    toolCost: costRows('name', ofKind('tool')),
    agentCost: costRows('agent', calls),
    modelTime: grouped(ofKind('model'), 'name', callTimes),
    toolTime: grouped(ofKind('tool'), 'name', callTimes),
    agentTime: grouped(turns, 'agent', (name, group) => timeRow(name, group.map(turnTimeOf))),
    atStake: [atStakeOf(checks)],
    taskTypes: grouped(turns, 'taskType', (name, group) => ({
      name,
      sessions: sessionsOf(group),
      ...figuresOf(
        group,
        within(others, current).filter(({ taskType }) => taskType === name),
        filter,
      ),
    })),
    allowingRules: grouped(
      checks.filter((check) => check.rule && !isRefusal(check)),
      'rule',
      (name, group) => ({ name, allow: group.length }),
    ),
    rules: grouped(fired, 'rule', (name, group) => ({
      ...rowOf(name, within(group, current)),
      atStake: atStakeOf(within(group, current)),
      approvals: approvalsOf(within(group, current)),
      markedWrong: within(group, current).filter(({ marked }) => marked).length,
      trend: series.map((slot) => new Set(within(group, slot).map(({ traceId }) => traceId)).size),
      lastFiredAt: group
        .map(({ startedAt }) => startedAt)
        .sort()
        .at(-1),
    })),
  };
}

/** What `GET stats` must say of a period. A session counts where it began. */
export function statsOf(all, period) {
  const turns = within(select(all, {}), period);
  const { would_block: wouldBlock, ...verdicts } = figuresOf(turns).verdicts;
  const isFirst = (turn) =>
    !all.some(({ sessionId, startedAt }) => sessionId === turn.sessionId && startedAt < turn.startedAt);
  return {
    sessions: sessionsOf(turns.filter(isFirst)),
    turns: turns.length,
    inputTokens: sum(turns.map(({ usage }) => usage.inputTokens)),
    outputTokens: sum(turns.map(({ usage }) => usage.outputTokens)),
    verdicts,
    wouldBlock,
  };
}
