// Which processes follow the collector, and what each has.
import type { FollowerReport } from '@navlog/sdk/protocol';
import { LRUCache } from 'lru-cache';
import type { Host } from '../../host/host.ts';
import { keyedHash } from '../../host/keyed-hash.ts';
import { isWithin, type Reach } from '../../model/reach.ts';
import { storedId } from '../../model/stored-id.ts';
import type { Queries } from '../../store/database/database.ts';
import { placeOf } from './place.ts';
import { type FollowerRow, policyTables } from './tables.ts';

/** A follower that has not changed is written down this often, and counts as gone after three times as long. */
const NOTE_EVERY_MS = 15_000;
const GONE_MS = 3 * NOTE_EVERY_MS;
const MAX_FOLLOWERS = 20_000;
/** Other writers wait meanwhile. */
const MAX_SAVED = 500;

/** Processes that are alike. */
export interface FollowerGroup extends Omit<FollowerRow, 'id' | 'pauses' | 'other_agents'> {
  processes: number;
  pauses: string[];
  otherAgents: string[];
}

export async function runningFollowers(queries: Queries, reach: Reach): Promise<FollowerGroup[]> {
  const alike = [
    'agent',
    'environment',
    'kind',
    'version',
    'trial_version',
    'problem',
    'pauses',
    'other_agents',
  ] as const;
  const groups = await policyTables(queries)
    .selectFrom('policy_followers')
    .select(({ fn }) => [...alike, fn.countAll<number>().as('processes'), fn.max('seen_ms').as('seen_ms')])
    .where('seen_ms', '>', Date.now() - GONE_MS)
    .groupBy(alike)
    .orderBy('kind', 'desc')
    .orderBy('version')
    .execute();
  return groups
    .filter((group) => isWithin(reach, placeOf(group)))
    .map(({ pauses, other_agents, ...group }) => ({
      ...group,
      pauses: JSON.parse(pauses),
      otherAgents: JSON.parse(other_agents),
    }));
}

export const countProcesses = (groups: FollowerGroup[]): number =>
  groups.reduce((sum, { processes }) => sum + processes, 0);

/** Takes reports in memory and writes them in the background, so that a busy or full disk holds up no order. */
export class Roll {
  readonly #host: Host;
  readonly #noted = new LRUCache<string, string>({ max: MAX_FOLLOWERS, ttl: NOTE_EVERY_MS });
  readonly #unsaved = new Map<string, FollowerRow>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** A name beyond its reach is left out, since the pauses of that name are another team's. */
  note({ followerId, tag: _, ...report }: FollowerReport, reach: Reach): void {
    const said = JSON.stringify(report);
    if (this.#noted.get(followerId) === said || this.#unsaved.size >= MAX_FOLLOWERS) return;
    this.#noted.set(followerId, said);
    const { key, redactor } = this.#host;
    const label = (text: string | null): string | null => text && storedId(redactor.text(text));
    const id = keyedHash(key, followerId, report.agent, report.environment ?? '');
    this.#unsaved.set(id, {
      id,
      agent: label(report.agent) ?? '',
      environment: label(report.environment) ?? '',
      kind: report.kind,
      version: label(report.version),
      trial_version: label(report.trialVersion),
      problem: label(report.problem),
      pauses: JSON.stringify(report.pauses),
      other_agents: JSON.stringify(
        report.otherAgents
          .map(label)
          .filter((agent) => isWithin(reach, { agent, environment: label(report.environment) }))
          .sort(),
      ),
      seen_ms: report.isLeaving ? 0 : Date.now(),
    });
  }

  /** True when more are left. */
  async save(): Promise<boolean> {
    const rows = [...this.#unsaved.values()].slice(0, MAX_SAVED);
    if (rows.length === 0) return false;
    await this.#host.db.write(async (trx) => {
      const followers = policyTables(trx);
      const ids = rows.map(({ id }) => id);
      await followers.deleteFrom('policy_followers').where('id', 'in', ids).execute();
      await followers.insertInto('policy_followers').values(rows).execute();
      await followers
        .deleteFrom('policy_followers')
        .where('seen_ms', '<=', Date.now() - GONE_MS)
        .execute();
    });
    for (const row of rows) if (this.#unsaved.get(row.id) === row) this.#unsaved.delete(row.id);
    return rows.length === MAX_SAVED;
  }
}
