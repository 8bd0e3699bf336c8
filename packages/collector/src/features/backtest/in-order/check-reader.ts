import type { Policy } from '@navlog/sdk/policy';
import type { StagedTurn } from '../../../pipeline/origins/backstage.ts';
import { idsOf, readablePages, turnsAmong } from '../../../store/read-traces.ts';
import type { TraceEntry, TraceStore } from '../../../store/trace-store.ts';
import { historyClauses } from '../compare/history-needs.ts';
import { judgesText, textStagesOf } from '../compare/text-stages.ts';
import { inTime } from '../compare/trial.ts';
import { withNeighbours, withoutRepeats } from '../traffic/judged-elsewhere.ts';
import { hasCalls } from '../traffic/read-page.ts';
import type { Selection } from './selection.ts';
import { PastReader, type SessionPast } from './session-past.ts';
import { summarisedCalls, type TimedCheck, timedChecks } from './timed-check.ts';

export interface ReadCheck extends TimedCheck {
  isJudged: boolean;
  meetsFilter: boolean;
}

interface Read {
  staged: StagedTurn;
  checks: TimedCheck[];
}

/** Reads the checks of pages of turns, oldest first, each with the past of its session if it needs that. */
export class CheckReader {
  readonly #traces: TraceStore;
  readonly #selection: Selection;
  readonly #policies: Policy[];
  readonly #judgesText: boolean;
  /** Each is kept until the start of its session's last turn has been passed. */
  readonly #pasts = new Map<string, { past: SessionPast; untilMs: number }>();

  constructor(traces: TraceStore, selection: Selection, policies: Policy[]) {
    this.#traces = traces;
    this.#selection = selection;
    this.#policies = policies;
    this.#judgesText = judgesText(policies);
  }

  async read(page: TraceEntry[]): Promise<ReadCheck[]> {
    const records = (await withNeighbours(this.#traces, page, {})).filter((entry) => this.#isWanted(entry));
    const entries = await this.#wantedAmong(withoutRepeats(page, records));
    const turns = await this.#readTurns(entries);
    // What a policy makes of any call may matter to a later rule on `calls`.
    const readsCalls = this.#policies.some(({ readsHistory }) => readsHistory.calls);
    const checks = entries.flatMap((entry): ReadCheck[] => {
      const standing = { isJudged: this.#selection.isJudged(entry), meetsFilter: this.#selection.meetsFilter(entry) };
      const read = turns.get(entry.traceId);
      if (!read) return summarisedCalls(entry).map((call) => ({ ...call, isJudged: false, meetsFilter: false }));
      return read.checks.map((check) => ({ ...check, ...standing }));
    });
    const needy = checks.filter((each) => each.check && ((readsCalls && each.isJudged) || this.#readsHistory(each)));
    await this.#readPasts([...new Set(needy.map(({ sessionId }) => sessionId))], turns);
    for (const check of checks) check.past = this.#pasts.get(check.sessionId)?.past;
    const passedMs = page.at(-1)?.cursor.ms ?? 0;
    for (const [id, { untilMs }] of this.#pasts) if (untilMs < passedMs) this.#pasts.delete(id);
    return checks;
  }

  #readsHistory({ facts }: TimedCheck): boolean {
    return this.#policies.some((policy) => historyClauses(policy, facts).length > 0);
  }

  #isWanted(entry: TraceEntry): boolean {
    const { isJudged, reach } = this.#selection;
    return isJudged(entry) ? this.#judgesText || hasCalls(entry) : reach(entry) !== 'none';
  }

  /** A session's own total matters only if the session goes on into the period. */
  async #wantedAmong(page: TraceEntry[]): Promise<TraceEntry[]> {
    const { fromMs, reach } = this.#selection;
    const wanted = page.filter((entry) => this.#isWanted(entry));
    const early = new Set(wanted.filter((entry) => entry.cursor.ms < fromMs && reach(entry) === 'session'));
    if (early.size === 0) return wanted;
    const sessionIds = [...early].flatMap(({ sessionId }) => sessionId ?? []);
    const goingOn = new Set<string | null>();
    for await (const later of this.#traces.scan({ from: new Date(fromMs).toISOString() }, { sessionIds }))
      for (const { sessionId } of later) goingOn.add(sessionId);
    return wanted.filter((entry) => !early.has(entry) || goingOn.has(entry.sessionId));
  }

  async #readTurns(entries: TraceEntry[]): Promise<Map<string, Read>> {
    const turns = turnsAmong(await this.#traces.read({}, idsOf(entries.filter(({ expired }) => !expired))));
    return new Map(
      turns.map((staged) => [
        staged.turn.traceId,
        { staged, checks: timedChecks(staged, textStagesOf(this.#policies, staged.turn.environment)) },
      ]),
    );
  }

  async #readPasts(needed: string[], atHand: Map<string, Read>): Promise<void> {
    const sessionIds = needed.filter((id) => !this.#pasts.has(id));
    const entries: TraceEntry[] = [];
    for await (const page of this.#traces.scan({}, { sessionIds, withExpired: true })) entries.push(...page);
    const sessions = [...Map.groupBy(entries, ({ sessionId }) => sessionId).values()].map((all) => {
      const isDue = (entry: TraceEntry): boolean => entry.cursor.ms < this.#selection.toMs && this.#isWanted(entry);
      const untilMs = all.filter(isDue).reduce((last, entry) => Math.max(last, endOf(entry)), 0);
      return withoutRepeats(all.filter(({ cursor }) => cursor.ms <= untilMs));
    });
    const lasts = new Set(sessions.map((turns) => turns.at(-1)));
    let reader = new PastReader(this.#policies);
    for await (const page of readablePages([sessions.flat()])) {
      const others = await this.#readTurns(page.filter(({ traceId }) => !atHand.has(traceId)));
      inTime(() => {
        for (const entry of page) {
          const read = atHand.get(entry.traceId) ?? others.get(entry.traceId);
          const checks = read && this.#isWanted(entry) ? read.checks : [];
          const asking = checks.filter((check) => this.#readsHistory(check) || (check.course && !check.course.runId));
          reader.add(read?.staged ?? 'expired', asking);
          if (!lasts.has(entry)) continue;
          this.#pasts.set(entry.sessionId ?? '', { past: reader.end(), untilMs: entry.cursor.ms });
          reader = new PastReader(this.#policies);
        }
      });
    }
  }
}

const endOf = ({ cursor, summary }: TraceEntry): number => cursor.ms + (summary?.durationMs ?? 0) + 1;
