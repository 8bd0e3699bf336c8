import { z } from 'zod';
import {
  byKey,
  type ChoiceOf,
  choicesOf,
  DIMENSION_KEYS,
  DIMENSIONS,
  type DimensionKey,
  type KeyWith,
  NO_VALUE,
} from './dimensions.ts';
import type { Reach } from './reach.ts';
import { joinTag, splitTag } from './tags.ts';
import { say, worded } from './wording.ts';

const MAX_REPEATS = 32;
const NOT_A_TAG = worded(say('must be KEY:VALUE, such as tenant:acme', '应写成“键:值”，例如 tenant:acme'));

const name = z.string().max(1024);

/** `withInstants` makes an instant of it. */
export const instantSchema = z.union([z.iso.datetime({ offset: true, local: true }), z.iso.date()], {
  error: worded(
    say(
      'must be an ISO 8601 date or time that exists, such as 2026-12-01 or 2026-12-01T08:00:00Z',
      '应为真实存在的 ISO 8601 日期或时间，例如 2026-12-01 或 2026-12-01T08:00:00Z',
    ),
  ),
});

const tagsSchema = z
  .union([name, z.array(name).max(MAX_REPEATS)], {
    error: worded(say('must be KEY:VALUE, or a list of those', '应写成“键:值”，或由它们组成的列表')),
  })
  .transform((given, context) =>
    [given].flat().map((tag) => {
      const parts = splitTag(tag);
      if (!parts) context.addIssue(NOT_A_TAG);
      return parts ? joinTag(...parts) : tag;
    }),
  );

type ValueOf<Key extends DimensionKey> =
  ChoiceOf<Key> | (Key extends KeyWith<{ unnamed: object }> ? typeof NO_VALUE : never);

type Conditions = {
  [Key in DimensionKey]: z.ZodOptional<
    Key extends KeyWith<{ repeats: true }> ? typeof tagsSchema : z.ZodType<ValueOf<Key>, ValueOf<Key>>
  >;
};

function conditionSchema(key: DimensionKey): z.ZodType {
  const { choices, repeats, unnamed } = DIMENSIONS[key];
  const values = [...choicesOf(key), ...(unnamed ? [NO_VALUE] : [])];
  return (repeats ? tagsSchema : choices ? z.enum(values) : name).optional();
}

/**
 * What every query filters by, so that their counts agree. One turn must meet every condition, and one check in it must
 * meet all the conditions on checks.
 */
export const turnFilterSchema = z.object({
  /** On the turn's start: `from` is inclusive and `to` exclusive, but a date as `to` takes in that day. */
  from: instantSchema.optional(),
  to: instantSchema.optional(),
  ...(byKey(DIMENSION_KEYS, conditionSchema) as Conditions),
  /** The turn cost at least this in `currency`, or in any one currency when that is not given. */
  minCost: z.coerce.number<string | number>().nonnegative().optional(),
});

export type TurnFilter = z.output<typeof turnFilterSchema> & {
  /** For a value that the filter asks for and that was stored otherwise under earlier keys: that value, then those. */
  spellings?: string[][];
  /** The caller's limit. No schema has it, so no request can set it: `limitTo` does. */
  within?: Reach;
};

/** The stored values of which any one meets a condition. */
export const spellingsOf = ({ spellings }: TurnFilter, value: string): string[] =>
  spellings?.find(([first]) => first === value) ?? [value];

export interface Period {
  fromMs: number;
  toMs: number;
}

/** Later than any time that OTLP can carry. */
const END_OF_TIME_MS = Date.UTC(2600, 0);

export function periodOf({ from, to }: TurnFilter): Period {
  return { fromMs: from ? Date.parse(from) : 0, toMs: to ? Date.parse(to) : END_OF_TIME_MS };
}

export function instantsOf({ fromMs, toMs }: Period): { from: string; to: string } {
  return { from: new Date(fromMs).toISOString(), to: new Date(toMs).toISOString() };
}

/** Each value that a filter asks for, its period apart. */
export function conditionsOf(filter: TurnFilter): [key: DimensionKey | 'minCost', value: string][] {
  return [...DIMENSION_KEYS, 'minCost' as const].flatMap((key) =>
    [filter[key] ?? []].flat().map((value): [typeof key, string] => [key, String(value)]),
  );
}

/** Such a filter is met without a look at any turn's facts. */
export const isOnlyPeriod = (filter: TurnFilter): boolean => !filter.within && conditionsOf(filter).length === 0;

export const asksForAll = (filter: TurnFilter): boolean => !filter.from && !filter.to && isOnlyPeriod(filter);
