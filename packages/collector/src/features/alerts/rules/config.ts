import { durationSchema, isTimeZone, moneySchema } from '@navlog/sdk/config';
import { z } from 'zod';
import { DIMENSION_KEYS, DIMENSIONS, type DimensionKey } from '../../../model/dimensions.ts';
import { conditionsOf, type TurnFilter, turnFilterSchema } from '../../../model/filter.ts';

export const MINUTE_MS = 60_000;
export const DAY_MS = 1440 * MINUTE_MS;

export const idSchema = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u, 'Expected up to 64 letters, digits, dots, dashes or underscores');

export const channelNamesSchema = z
  .preprocess(
    (names) => (typeof names === 'string' ? [names] : names),
    z.array(z.string(), { error: 'Expected the names of channels, or [] for none' }),
  )
  .optional();

const text = z.string().trim().min(1).max(200);
const label = z.string().min(1).max(256).optional();
const snakeCase = (key: string): string => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** A message never holds what only some roles may see, such as a user id. */
const WATCHED = DIMENSION_KEYS.filter((key) => !DIMENSIONS[key].needs);

/** YAML reads `{ tenant: acme }`, alone or in a list, more naturally than `tenant:acme`. */
function fromMaps(given: unknown, context: z.RefinementCtx): unknown {
  const tags = [given].flat().flatMap((item: unknown) => {
    if (typeof item !== 'object' || item === null) return [item];
    return Object.entries(item).map(([key, value]) => {
      // As a number, 2.10 would already be 2.1.
      if (value !== null && typeof value !== 'string' && typeof value !== 'boolean')
        context.addIssue(`Put the value of ${key} in quotes`);
      // With no space after the colon, YAML takes the whole tag for a key.
      return value === null ? key : `${key}:${value}`;
    });
  });
  if (tags.length === 0) context.addIssue('Name a tag, such as tenant:acme, or leave this out');
  return tags;
}

function conditionSchema(key: (typeof WATCHED)[number]): z.ZodType {
  const { choices, repeats } = DIMENSIONS[key];
  const schema: z.ZodType = turnFilterSchema.shape[key];
  return repeats ? z.preprocess(fromMaps, schema).optional() : choices ? schema : label;
}

/** Some keys of the session list's filter, spelled as in the config. */
export function filterSchemaOf(keys: readonly DimensionKey[]): z.ZodType<TurnFilter, object> {
  const watched = WATCHED.filter((key) => keys.includes(key));
  return z
    .strictObject(Object.fromEntries(watched.map((key) => [snakeCase(key), conditionSchema(key)])))
    .transform(
      (given): TurnFilter =>
        Object.fromEntries(
          watched.map((key) => [key, given[snakeCase(key)]]).filter(([, value]) => value !== undefined),
        ),
    );
}

const filterSchema = filterSchemaOf(WATCHED);

export const nameSchema = z
  .union([text, z.strictObject({ en: text.optional(), zh: text.optional() })], {
    error: 'Expected a name, or { en: …, zh: … }',
  })
  .optional();

export const zoneSchema = z.string().refine(isTimeZone, 'Expected an IANA time zone, such as Asia/Shanghai');

const windowSchema = (maxDays: number): typeof durationSchema =>
  durationSchema.refine(
    (ms) => ms % MINUTE_MS === 0 && ms <= maxDays * DAY_MS,
    `Expected whole minutes, from 1m to ${maxDays}d`,
  );

const PERCENT_EXPECTED = 'Expected a share above 0% and up to 100%, such as 20%';
const percentSchema = z
  .string({ error: PERCENT_EXPECTED })
  .regex(/^\d{1,3}(\.\d+)? ?%$/, PERCENT_EXPECTED)
  .transform((share) => Number.parseFloat(share))
  .refine((percent) => percent > 0 && percent <= 100, PERCENT_EXPECTED);

const turns = z.int().min(1);
const resolveAfter = windowSchema(7);

const common = {
  id: idSchema,
  name: nameSchema,
  where: filterSchema.prefault({}),
  channels: channelNamesSchema,
};
const windowed = { ...common, window: windowSchema(7), resolve_after: resolveAfter.prefault('5m') };

export const ruleSchema = z.discriminatedUnion(
  'type',
  [
    z.strictObject({ ...windowed, type: z.literal('count'), at_least: turns }),
    z.strictObject({
      ...windowed,
      type: z.literal('rate'),
      where: filterSchema,
      of: filterSchema.optional(),
      at_least: percentSchema,
      min_sample: turns.default(20),
    }),
    z.strictObject({
      ...windowed,
      type: z.literal('spike'),
      window: windowSchema(1),
      factor: z.number().gt(1).default(3),
      at_least: turns.default(10),
    }),
    z.strictObject({
      ...common,
      type: z.literal('any'),
      where: filterSchema.refine(
        (filter) => conditionsOf(filter).length > 0,
        'Say what to watch for, such as rule: refund-limit or finding: retry_loop',
      ),
      resolve_after: resolveAfter.prefault('15m'),
    }),
    z.strictObject({
      ...common,
      type: z.literal('budget'),
      daily: moneySchema,
      tz: zoneSchema,
    }),
    z.strictObject({ ...common, type: z.literal('silence'), window: windowSchema(7) }),
  ],
  { error: 'Expected a rule whose type is count, rate, spike, any, budget or silence' },
);

export type Rule = z.output<typeof ruleSchema>;
export type RuleOf<Type extends Rule['type']> = Extract<Rule, { type: Type }>;
