import type { Host } from '../../../host/host.ts';
import { readablePages } from '../../../store/read-traces.ts';
import { compareCheck } from '../compare/compare-check.ts';
import { editIsIdle } from '../compare/judge-both.ts';
import { emptyTally, type Tallies } from '../compare/tally.ts';
import { inTime, policiesOf, type Trial, watch } from '../compare/trial.ts';
import { type PolicyInForce, policiesInForce } from '../versions/policies-in-force.ts';
import { CheckQueue } from './check-queue.ts';
import { CheckReader, type ReadCheck } from './check-reader.ts';
import { Gauge } from './gauge.ts';
import { type FirstTry, Rehearsal, type Rehearsed } from './rehearsal.ts';
import { selectionOf } from './selection.ts';
import { Tries } from './tries.ts';

export interface OrderedJob extends Trial {
  /** Of a `Gauge`. */
  memory: SharedArrayBuffer;
}

const instantOf = (ms: number): string | undefined =>
  Number.isFinite(ms) && ms > 0 && ms < 8.64e15 ? new Date(ms).toISOString() : undefined;

/** Runs policies that remember over all the traffic. Each call depends on those before it, so one thread does it all. */
export async function compareInOrder(host: Host, job: OrderedJob): Promise<Tallies> {
  const { traces } = host;
  const { baseline, candidate, policies } = policiesOf(job);
  const selection = await selectionOf(traces, job, policies);
  const reader = new CheckReader(traces, selection, policies);
  const queue = new CheckQueue<ReadCheck>();
  const rehearsals = policies.map((policy) => new Rehearsal(policy));
  const tries = new Tries<FirstTry[]>();
  const inForce = new Map<string, PolicyInForce | undefined>();
  const isIdle = baseline && editIsIdle(baseline, candidate);
  const tallies: Tallies = { total: emptyTally(), session: emptyTally(), watched: [] };

  function judge(timed: ReadCheck): void {
    const { check } = timed;
    const version = check?.verdict?.policyVersion ?? undefined;
    const counts = timed.meetsFilter && version === (job.filter.policyVersion ?? version);
    const isJudged =
      timed.isJudged &&
      (counts || timed.sessionId === job.sessionId || job.calls.some(({ traceId }) => traceId === timed.traceId));
    const earlier = tries.take(timed);
    const results = rehearsals.map((rehearsal, index) =>
      rehearsal.take(
        timed,
        isJudged,
        inForce.get(version ?? ''),
        earlier && { ...earlier, kept: earlier.kept[index] as FirstTry },
      ),
    );
    tries.keep(
      timed,
      results.map(({ kept }) => kept),
    );
    const [first, last] = [results[0], results.at(-1)] as [Rehearsed, Rehearsed];
    const after = last.judgement;
    if (!check || !after) return;
    const isSameDoubt = (): boolean =>
      after.outcome === 'undetermined' &&
      first.judgement?.outcome === 'undetermined' &&
      first.grounds() === last.grounds() &&
      isIdle?.(timed.facts) === true;
    const before = baseline && (isSameDoubt() ? after : first.judgement);
    if (counts) compareCheck(tallies.total, timed, check, { before, after }, job);
    if (timed.sessionId === job.sessionId) compareCheck(tallies.session, timed, check, { after }, job);
    watch(tallies.watched, job, timed, check, after);
  }

  const judgeUntil = (untilMs: number): void => inTime(() => queue.take(untilMs).forEach(judge));
  const gauge = new Gauge(job.memory);
  const from = instantOf(selection.sinceMs);
  gauge.total = await traces.scanLength({ from, to: instantOf(selection.toMs) }, { withExpired: true });
  for await (const page of readablePages(traces.scan({ from }, { withExpired: true }))) {
    const startMs = page[0]?.cursor.ms ?? 0;
    judgeUntil(startMs);
    // A turn of the period may outlast it, and then later turns have calls before its own.
    if (gauge.isStopped || (startMs >= selection.toMs && !queue.waiting.some(({ isJudged }) => isJudged))) break;
    const checks = await reader.read(page);
    const versions = new Set(checks.flatMap(({ check }) => check?.verdict?.policyVersion ?? []));
    const unknown = [...versions].filter((version) => !inForce.has(version));
    const found = await policiesInForce(host, unknown);
    for (const version of unknown) inForce.set(version, found.get(version));
    queue.add(checks);
    gauge.done += page.length;
  }
  judgeUntil(Number.POSITIVE_INFINITY);
  return tallies;
}
