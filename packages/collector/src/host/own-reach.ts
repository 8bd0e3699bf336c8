// For what a feature keeps in its own tables. Traces are limited by `limitTo`.
import { type Expression, type SqlBool, sql } from 'kysely';
import { describeReach } from '../model/describe-reach.ts';
import { isWithin, type Owner, type Reach } from '../model/reach.ts';
import { UserError } from '../model/user-error.ts';
import { say, type Wording } from '../model/wording.ts';
import type { Host } from './host.ts';
import { keyedHash } from './keyed-hash.ts';

const ALL = sql<SqlBool>`1 = 1`;
const NONE = sql<SqlBool>`1 = 0`;

function isAmong(column: string, names: string[] | undefined): Expression<SqlBool> {
  if (!names) return ALL;
  return names.length > 0 ? sql`${sql.ref(column)} in (${sql.join(names)})` : NONE;
}

/** `isWithin` for a `where`, on a table with the columns `agent` and `environment`. */
export function rowsWithin(reach: Reach): Expression<SqlBool> {
  if (!reach) return ALL;
  const areas = reach.map(
    ({ agents, environments }) => sql`${isAmong('agent', agents)} and ${isAmong('environment', environments)}`,
  );
  return areas.length > 0 ? sql`(${sql.join(areas, sql` or `)})` : NONE;
}

/** A 403 that says that `subject` belongs to someone else, and what the caller is limited to. */
export function refuseBeyond(reach: Reach, subject: Wording): never {
  const { en, zh } = describeReach(reach ?? []);
  const refusal = say(
    `${subject.en} is outside your access, which is limited to ${en}.`,
    `${subject.zh}不在你的权限范围内，你的权限仅限于${zh}。`,
  );
  throw new UserError(refusal, { status: 403 });
}

/** Refuses an agent that speaks for another. The refusal repeats the names, so they must be the caller's own words. */
export function requireWithin(reach: Reach, owner: Owner): void {
  if (isWithin(reach, owner)) return;
  const [agent, environment] = [JSON.stringify(owner.agent ?? ''), JSON.stringify(owner.environment ?? '')];
  refuseBeyond(
    reach,
    owner.environment === null
      ? say(`The agent ${agent}, with no environment,`, `未注明环境的智能体 ${agent} `)
      : say(`The agent ${agent} in the environment ${environment}`, `环境 ${environment} 中的智能体 ${agent} `),
  );
}

/**
 * For an id that a caller makes up, and that does not tell whose it is. Callers with the same limit share their ids, and
 * cannot name those of any other.
 */
export function idsWithin({ key, reach }: Pick<Host, 'key' | 'reach'>): (id: string) => string {
  if (!reach) return (id) => id;
  const areas = reach.map(({ agents, environments }) => JSON.stringify([agents?.toSorted(), environments?.toSorted()]));
  const team = areas.sort();
  return (id) => keyedHash(key, ...team, id);
}
