// Money at stake and times, recounted plainly from whole turns. It shares no code with the store.

/** The stakes of random turns are whole cents, and their arguments name an order. */
export function atStakeIn(checks) {
  const tries = checks.filter(({ stake, outcome }) => stake && outcome !== 'allow');
  const actions = Map.groupBy(tries, (check) =>
    JSON.stringify([check.sessionId, check.tool, JSON.parse(check.arguments).order, check.stake.currency]),
  );
  const sums = new Map();
  for (const same of actions.values()) {
    const { currency } = same[0].stake;
    sums.set(
      currency,
      (sums.get(currency) ?? 0) + Math.round(100 * Math.max(...same.map(({ stake }) => stake.amount))),
    );
  }
  const amounts = Object.fromEntries(Array.from(sums, ([currency, cents]) => [currency, cents / 100]));
  return { tries: tries.length, actions: actions.size, amounts };
}

export function percentilesOf(times, wanted) {
  const sorted = times.filter((ms) => ms > 0).sort((a, b) => a - b);
  if (sorted.length === 0) return null;
  const reached = (percent) => sorted.find((_, index) => 100 * (index + 1) >= percent * sorted.length);
  const found = Object.entries(wanted).map(([name, percent]) => [name, reached(percent)]);
  return { measured: sorted.length, ...Object.fromEntries(found) };
}

const endOf = ({ startedAt, durationMs }) => Date.parse(startedAt) + durationMs;
const spanOf = (step) => [Date.parse(step.startedAt), endOf(step)];
const waitOf = (approval) => [endOf(approval) - (approval.waitMs ?? approval.durationMs), endOf(approval)];
const approvalsOf = (turn) => turn.steps.filter(({ kind }) => kind === 'approval');
const covers = (spans, ms) => spans.some(([from, to]) => from <= ms && ms < to);

/** The length of a step or turn, less the moments in which it only waited. */
function busyMs(whole, approvals, work) {
  const [fromMs, toMs] = spanOf(whole);
  if (approvals.some((approval) => approval.waitMs === undefined && endOf(approval) > fromMs + 100)) return undefined;
  const waits = approvals.map(waitOf);
  const edges = [fromMs, toMs, ...waits.flat(), ...work.flat()].filter((ms) => ms >= fromMs && ms <= toMs);
  edges.sort((a, b) => a - b);
  return edges
    .slice(0, -1)
    .reduce((sum, ms, at) => sum + (covers(waits, ms) && !covers(work, ms) ? 0 : edges[at + 1] - ms), 0);
}

/** A random turn's calls start after its checks and do not fail, so none was refused, and only a tool can be held up. */
const holdsOf = (turn, call) =>
  approvalsOf(turn).filter(
    (approval) =>
      approval.callId === call.callId && endOf(approval) > spanOf(call)[0] + 1 && endOf(approval) <= endOf(call) + 1,
  );

export const callTimeOf = (turn, call) => (call.running ? undefined : busyMs(call, holdsOf(turn, call), []));

export function turnTimeOf(turn) {
  if (turn.status !== 'completed' && turn.status !== 'failed') return undefined;
  const work = turn.steps.filter(
    (step) => ['model', 'tool'].includes(step.kind) && !step.running && holdsOf(turn, step).length === 0,
  );
  return busyMs(turn, approvalsOf(turn), work.map(spanOf));
}
