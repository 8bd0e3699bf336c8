import type { Host } from '../../../host/host.ts';
import { storedId } from '../../../model/stored-id.ts';
import { UserError } from '../../../model/user-error.ts';
import { say } from '../../../model/wording.ts';
import { type PolicySource, RECORDED, type TrafficFilter } from '../api.ts';
import { parseOnce, parseStored } from '../parse-once.ts';
import { listVersions, readVersion, versionsWithin } from '../versions/read-versions.ts';
import { restoreValues } from '../versions/redact-source.ts';
import { remembers } from './history-needs.ts';
import { untestedEdits } from './untested-edits.ts';

export interface ContestRequest {
  source: string;
  /** The id or the name of a version, or `recorded`. */
  baseline: string | undefined;
  filter: TrafficFilter;
}

/** A candidate that is known to be sound, and what to compare it with. With no baseline, that is the record. */
export interface Contest {
  source: string;
  version: string;
  baseline: PolicySource | null;
  untested: string[];
  /** One of the two has limits or reads the history, so calls must be judged in time order. */
  remembers: boolean;
}

const wordsOf = (source: string): Set<string> => new Set(source.match(/[\p{L}\p{N}_.-]+/gu));

/** The one that shares most of its words with the candidate, which is likeliest to be what that was edited from. */
function closest(versions: PolicySource[], candidate: string): PolicySource | undefined {
  const words = wordsOf(candidate);
  const scored = versions.map((version) => {
    const own = wordsOf(version.source);
    const shared = [...own].filter((word) => words.has(word)).length;
    return { version, score: version.source === candidate ? 2 : shared / (own.size + words.size - shared || 1) };
  });
  return scored.sort((a, b) => b.score - a.score)[0]?.version;
}

async function versionsInForce({ db, reach }: Host, { agent, environment }: TrafficFilter): Promise<PolicySource[]> {
  const queries = db.read;
  const { versions } = await listVersions(queries, reach);
  const inForce = versions.filter(({ uses }) =>
    uses.some(
      (use) =>
        use.current && use.agent === (agent ?? use.agent) && use.environment === (environment ?? use.environment),
    ),
  );
  return (await Promise.all(inForce.map(({ id }) => readVersion(queries, id, reach)))).flatMap((found) => found ?? []);
}

function versionsCalled({ db, redactor, reach }: Host, name: string): Promise<PolicySource[]> {
  return versionsWithin(db.read, reach)
    .where((eb) => eb.or([eb('id', '=', storedId(name)), eb('version', '=', storedId(redactor.text(name)))]))
    .orderBy('id')
    .execute();
}

/** @throws {UserError} for a mistake in the candidate, or a baseline that was asked for and cannot be had */
export async function prepareContest(
  host: Host,
  { source: written, baseline: asked, filter }: ContestRequest,
): Promise<Contest> {
  const candidate = parseOnce(written);
  const { source, version } = candidate;
  const name = asked === undefined || asked === RECORDED ? filter.policyVersion : asked;
  const stored = await (name === undefined ? versionsInForce(host, filter) : versionsCalled(host, name));
  const restore = restoreValues(source, host.redactor);
  const baseline = closest(
    stored.map((version) => ({ ...version, source: restore(version.source) })),
    source,
  );
  const earlier = baseline && parseStored(baseline.source);
  const contest = {
    source,
    version,
    baseline: null,
    untested: untestedEdits(earlier, candidate),
    remembers: remembers(candidate),
  };
  // The verdicts of one version are its baseline already.
  if (asked === RECORDED || (asked === undefined && filter.policyVersion !== undefined)) return contest;
  if (baseline && earlier) return { ...contest, baseline, remembers: [earlier, candidate].some(remembers) };
  if (asked === undefined) return contest;
  throw new UserError(
    baseline
      ? say(
          `This collector cannot read version ${baseline.version} to compare with it. Choose another baseline.`,
          `收集器无法解析版本 ${baseline.version}，不能与它对比。请另选一个对比基准。`,
        )
      : say(
          `The baseline is no stored version. Choose one that Policies lists, or "${RECORDED}".`,
          '对比基准不是已保存的版本。请另选一个版本，或与当时的记录对比。',
        ),
  );
}
